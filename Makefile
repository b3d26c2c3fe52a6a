# Labs are found, not listed: a folder labs/labNN/ whose file with main() names the program.

MAKEFLAGS += --no-builtin-rules

VERSION := 2.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
CORE_FLAGS := -std=c17 -D_GNU_SOURCE -Iscripts $(WARNINGS)
# Valgrind 3.19 misreads the DWARF 5 that clang writes by default.
KIT_FLAGS := $(CORE_FLAGS) -gdwarf-4 -Icommon -Iscripts/retos -pthread

# The core runs here even when the labs are built for another machine.
HOSTCC ?= cc
HOSTCFLAGS ?= -O2

MAINS := $(shell grep -lE '^(int +)?main\b' labs/lab*/*.c)
# lab00 is no lesson: it is the instrument that examines the machine.
PROGRAMS := lab00/entorno $(MAINS:labs/%.c=%)
LABS := $(patsubst %/,%,$(dir $(PROGRAMS)))
CHALLENGES := $(patsubst labs/%/juez.c,%,$(wildcard labs/reto*/juez.c))
JUDGES := $(CHALLENGES:=/juez)
COMMON := $(wildcard common/*.c)
LIBRARY := .build/libcommon.a
BASE := $(wildcard scripts/base/*.c scripts/base/lanzador/*.c)
# Only a command links these. A lab or a judge starts and fails as common/ does.
START := $(wildcard scripts/base/orden/*.c)
CORE := $(BASE) $(START) $(wildcard scripts/nucleo/*/*.c)
PROBE := $(wildcard scripts/instrumentos/sonda/*.c)
COMMANDS := $(wildcard scripts/instrumentos/ordenes/*.c)
PARTS := $(BASE) $(filter-out $(PROBE) $(COMMANDS),$(wildcard scripts/instrumentos/*/*.c))
TOOLBOX := .build/libinstrumentos.a
INSTRUMENTS := $(COMMANDS:scripts/instrumentos/ordenes/%.c=.build/instrumentos/%) $(if $(PROBE),.build/instrumentos/sonda.so)
# A lab's lab.mk can give it flags, or add it to TOOL_LABS, which link the instruments.
-include $(wildcard labs/lab*/lab.mk)

SCRIPTS := $(wildcard scripts/*.sh)
SHELL_FILES := $(SCRIPTS) $(wildcard .ci/run scripts/lib/*.sh labs/*/*.sh expected/soluciones/*/*.sh \
                                     tests/*.sh tests/*/*.bats tests/*/*.sh tests/*/*.bash)

# A short line for each step. V=1 shows the commands instead, and make -s shows nothing.
Q := $(if $(V),,@)
READ_ONLY = El kit ha cambiado y no puedes recompilarlo: su dueño debe ejecutar en él «make all retos herramientas»
SAY = @[ -w . ] || { echo '$(READ_ONLY)' >&2; exit 1; }; \
      mkdir -p $(@D) .build $(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,&& echo '  $(1)')

# Two makes may run at once in one checkout, so each file is written aside and then renamed.
PID := $(shell echo $$PPID)
NEW = .build/$(PID)-$(subst /,-,$@)
KEEP = $(Q)mv -f $(NEW) $@

define LINK
$(call SAY,enlazando  $@)
$(Q)$(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $(NEW) $^ -lm $(LDLIBS)
$(KEEP)
endef

.PHONY: all herramientas nucleo instrumentos check informe install uninstall dist dist-alumnos \
        reparar clean help retos $(LABS) $(CHALLENGES)

all: $(LABS) instrumentos ## compila todos los laboratorios (make lab07, solo uno; con V=1, se ven los comandos)

define LAB_RULES
$(1): $(2)
$(2): $(patsubst %.c,.build/%.o,$(wildcard labs/$(1)/*.c) $(3)) $(if $(filter $(1),$(TOOL_LABS))$(3),$(TOOLBOX)) $(LIBRARY)
	$$(LINK)
	@[ -x scripts/comprobar.sh ] || echo 'Los scripts no tienen permiso de ejecución: make reparar'
endef
$(foreach p,$(MAINS:labs/%.c=%),$(eval $(call LAB_RULES,$(patsubst %/,%,$(dir $(p))),$(p))))
$(eval $(call LAB_RULES,lab00,lab00/entorno,scripts/instrumentos/ordenes/entorno.c $(filter-out %/fallar.c,$(START))))

# A challenge is built in the student's own folder. Here, only its judge.
retos: $(CHALLENGES)
$(CHALLENGES): %: %/juez
$(JUDGES): %/juez: .build/labs/%/juez.o $(patsubst %.c,.build/%.o,$(wildcard scripts/retos/*.c)) $(TOOLBOX) $(LIBRARY)
	$(LINK)

instrumentos: $(INSTRUMENTS)
$(filter-out %.so,$(INSTRUMENTS)): .build/instrumentos/%: .build/scripts/instrumentos/ordenes/%.o $(START:%.c=.build/%.o) $(TOOLBOX) $(LIBRARY)
	$(LINK)

# It is loaded into users' programs, so it takes none of the flags that the labs are built with.
PROBE_FLAGS := -static-libgcc -Wl,-z,now -ftls-model=initial-exec -fno-builtin -fvisibility=hidden \
               -fno-stack-clash-protection
.build/instrumentos/sonda.so: $(PROBE) scripts/base/sistema.c $(wildcard scripts/instrumentos/sonda/*.h)
	$(call SAY,enlazando  $@)
	$(Q)$(CC) $(CORE_FLAGS) -O2 -g -gdwarf-4 -shared -fPIC -pthread $(PROBE_FLAGS) -o $(NEW) $(filter %.c,$^) -ldl
	$(KEEP)

# COMPILE COMMAND
define COMPILE
$(call SAY,compilando $<)
$(Q)$(1) -MMD -MP -MT $@ -MF $(NEW).d -c -o $(NEW) $<
$(Q)mv -f $(NEW).d $(@:.o=.d) && mv -f $(NEW) $@
endef

.build/%.o: %.c
	$(call COMPILE,$(CC) $(KIT_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LAB_FLAGS))

$(LIBRARY): $(COMMON:%.c=.build/%.o)
$(TOOLBOX): $(PARTS:%.c=.build/%.o)
%.a:
	@mkdir -p .build
	$(Q)$(AR) qcs $(NEW) $^
	$(KEEP)

herramientas: nucleo instrumentos
nucleo: .build/anfitrion/nucleo

.build/anfitrion/%.o: %.c
	$(call COMPILE,$(HOSTCC) $(CORE_FLAGS) $(HOSTCFLAGS))

.build/anfitrion/nucleo: $(CORE:%.c=.build/anfitrion/%.o)
	$(call SAY,enlazando  el núcleo)
	$(Q)$(HOSTCC) $(HOSTCFLAGS) $(HOSTLDFLAGS) -o $(NEW) $^ -lm
	$(KEEP)

check: all herramientas ## ejecuta cada laboratorio y lo compara con expected/
	@bash scripts/comprobar.sh

informe: all herramientas ## reúne todos los laboratorios en resultados/informe.html
	@bash scripts/informe.sh

# An installed kit is a built copy under lib/, and bin/ links into it.
BIN = $(DESTDIR)$(PREFIX)/bin
KIT = $(DESTDIR)$(PREFIX)/lib/memlab
RANGES := $(wildcard expected/*.txt)
SOURCES = Makefile $(shell find README.md LICENSE docs common labs scripts -type f)
LINKS := $(foreach p,$(PROGRAMS),$(notdir $(p)):$(p)) \
         $(foreach s,$(SCRIPTS),memlab-$(basename $(notdir $(s))):$(s))

# An earlier release's scripts/ goes first, because make would compile the files left in it.
install: ## instala el kit bajo PREFIX (/usr/local), para una máquina compartida
	@install -d "$(BIN)" && install -D -m 644 -t "$(KIT)" Makefile
	@install -D -m 644 -C --backup=numbered -t "$(KIT)/expected" $(RANGES)
	@rm -rf "$(KIT)/scripts" "$(KIT)/.build"
	@cp --parents $(SOURCES) "$(KIT)"
	@$(MAKE) -s -C "$(KIT)" reparar all retos herramientas HOSTCC='$(CC)' HOSTLDFLAGS='$(LDFLAGS)'
	@chmod -R a+rX,go-w "$(KIT)"
	@for l in $(LINKS); do \
	    [ "$$(readlink "$(BIN)/$${l%:*}")" = "../lib/memlab/$${l#*:}" ] || \
	    ln -s "../lib/memlab/$${l#*:}" "$(BIN)/$${l%:*}" || exit; done

uninstall: ## quita lo que puso make install
	@for l in $(LINKS); do \
	    [ "$$(readlink "$(BIN)/$${l%:*}")" != "../lib/memlab/$${l#*:}" ] || rm "$(BIN)/$${l%:*}"; done
	@[ ! -d "$(KIT)" ] || { cd "$(KIT)" && rm -rf .build && rm -f $(PROGRAMS) $(JUDGES) $(SOURCES) $(RANGES); }
	@[ ! -d "$(KIT)" ] || find "$(KIT)" -type d -empty -delete

# PACK NAME,FILES
define PACK
@mkdir -p .build
tar -czf $(NEW) --owner=0 --group=0 --transform 's,^,$(1)/,' $(2) Makefile README.md LICENSE common docs expected labs scripts
mv $(NEW) $(1).tar.gz
endef

dist: ## empaqueta las fuentes en memlab-VERSIÓN.tar.gz
	$(call PACK,memlab-$(VERSION),tests .ci .clang-* .shellcheckrc)

# The tests hold second solutions, so they stay out too.
dist-alumnos: ## lo mismo, sin las soluciones ni las pruebas: memlab-VERSIÓN-alumnos.tar.gz
	$(call PACK,memlab-$(VERSION)-alumnos,--exclude=expected/soluciones)

reparar: ## arregla una copia que pasó por Windows: saltos de línea y permisos de ejecución
	@sed -i 's/\r$$//' $(SHELL_FILES) $(wildcard scripts/*/*.awk scripts/*/*.gp labs/*/*.gp)
	@chmod +x $(SCRIPTS) $(wildcard .ci/run labs/*/*.sh tests/*.sh tests/*/*.sh)

clean: ## borra lo compilado; respeta resultados/, entregas/ y trabajo/
	rm -rf .build $(PROGRAMS) $(JUDGES)
	@rmdir $(LABS) $(CHALLENGES) 2>/dev/null || true

help: ## muestra esta ayuda
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile $(TESTS)
	@echo; echo 'Laboratorios: $(filter-out lab00,$(LABS))'; echo 'Retos, para scripts/nuevo.sh: $(notdir $(wildcard labs/reto*))'

# The students' tarball has no tests, so it has no targets for them either.
TESTS := $(wildcard tests/tests.mk)
-include $(TESTS) $(wildcard .build/*/*.d .build/*/*/*.d .build/*/*/*/*.d .build/*/*/*/*/*.d)
