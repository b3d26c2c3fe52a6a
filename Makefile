# Labs are found, not listed: a folder labs/labNN/ whose file with main() names the program.

VERSION := 1.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# Valgrind 3.19 misreads the DWARF 5 that clang writes by default.
KIT_FLAGS := -std=c17 -gdwarf-4 -D_GNU_SOURCE -Icommon -pthread $(WARNINGS)
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

MAINS := $(shell grep -lE '^(int +)?main\b' labs/lab*/*.c)
PROGRAMS := $(MAINS:labs/%.c=%)
LABS := $(patsubst %/,%,$(dir $(PROGRAMS)))
COMMON := $(wildcard common/*.c)
LIBRARY := .build/libcommon.a
UNITS := $(patsubst tests/unit/%.c,.build/unit/%,$(wildcard tests/unit/*.c))

C_FILES := $(wildcard common/*.[ch] labs/*/*.[ch] tests/*/*.[ch])
SHELL_FILES := $(wildcard .ci/run scripts/*.sh scripts/lib/*.sh labs/*/*.sh \
                          tests/*.sh tests/*.bats tests/*/*.sh tests/*/*.bash)

.PHONY: all check informe test lint bench portability install uninstall dist clean help $(LABS)
.DELETE_ON_ERROR:

all: $(LABS) ## compila todos los laboratorios (make lab07, solo uno)

define LAB_RULES
$(1): $(2)
$(2): $(patsubst %.c,.build/%.o,$(wildcard labs/$(1)/*.c)) $(LIBRARY)
	@mkdir -p $(1)
	$$(CC) -pthread $$(CFLAGS) $$(LDFLAGS) -o $$@ $$^ $$(LDLIBS)
endef
$(foreach p,$(PROGRAMS),$(eval $(call LAB_RULES,$(patsubst %/,%,$(dir $(p))),$(p))))

.build/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(KIT_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LAB_FLAGS) -MMD -MP -c -o $@ $<

$(LIBRARY): $(COMMON:%.c=.build/%.o)
	@rm -f $@
	$(AR) rcs $@ $^

check: all ## ejecuta cada laboratorio y lo compara con expected/
	@scripts/comprobar.sh

informe: all ## reúne todos los laboratorios en resultados/informe.html
	@scripts/informe.sh

.build/unit/%: tests/unit/%.c $(LIBRARY) $(wildcard tests/unit/*.h)
	@mkdir -p $(@D)
	$(CC) $(KIT_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $(LIBRARY) -lcmocka

.build/unit/%-sanitized: tests/unit/%.c $(wildcard common/*.[ch] tests/unit/*.h)
	@mkdir -p $(@D)
	$(CC) $(KIT_FLAGS) -DSANITIZED -O1 -g $(SANITIZE) -o $@ $< $(COMMON) -lcmocka

test: all $(UNITS) $(UNITS:=-sanitized) ## pasa las pruebas del kit
	@tests/run.sh $(UNITS) $(UNITS:=-sanitized)

lint: ## revisa el formato, los avisos del compilador y los scripts
	@clang-format --dry-run --Werror $(C_FILES)
	@$(CC) $(KIT_FLAGS) -Werror -fsyntax-only $(filter %.c,$(C_FILES))
	@shellcheck $(SHELL_FILES)
	@echo $(filter %.c,$(C_FILES)) | xargs -n 1 -P 2 sh -c \
	    'clang-tidy --quiet "$$0" -- $(KIT_FLAGS) -fno-caret-diagnostics'
	@echo 'lint: sin avisos'

bench: all ## compara la velocidad del kit con la de otras herramientas
	@status=0; for b in tests/bench/[0-9]*.sh; do $$b || status=1; done; exit $$status

portability: ## repite make check con otro kernel, otros compiladores y otras costumbres
	@status=0; for p in guest habits; do tests/proofs/$$p.sh || status=1; done; exit $$status

# The kit keeps its layout under lib/, and bin/ links into it. With no Makefile there, the scripts
# do not try to build.
BIN = $(DESTDIR)$(PREFIX)/bin
KIT = $(DESTDIR)$(PREFIX)/lib/memlab
SCRIPTS := $(wildcard scripts/*.sh)
RUNNABLE := $(PROGRAMS) $(SCRIPTS) $(wildcard labs/*/medir.sh)
RANGES := $(wildcard expected/*.txt)
READABLE := $(filter-out $(RUNNABLE),$(wildcard README.md LICENSE docs/* common/* labs/*.md labs/*/* scripts/*/*))
LINKS := $(foreach p,$(PROGRAMS),$(notdir $(p)):$(p)) \
         $(foreach s,$(SCRIPTS),memlab-$(basename $(notdir $(s))):$(s))

install: all ## instala el kit bajo PREFIX (/usr/local), para una máquina compartida
	@install -d "$(BIN)"
	@for f in $(RUNNABLE); do install -D -m 755 $$f "$(KIT)/$$f" || exit; done
	@for f in $(READABLE); do install -D -m 644 $$f "$(KIT)/$$f" || exit; done
	@for f in $(RANGES); do install -D -C --backup=numbered -m 644 $$f "$(KIT)/$$f" || exit; done
	@for l in $(LINKS); do \
	    [ "$$(readlink "$(BIN)/$${l%:*}")" = "../lib/memlab/$${l#*:}" ] || \
	    ln -s "../lib/memlab/$${l#*:}" "$(BIN)/$${l%:*}" || exit; done

uninstall: ## quita lo que puso make install
	@for l in $(LINKS); do \
	    [ "$$(readlink "$(BIN)/$${l%:*}")" != "../lib/memlab/$${l#*:}" ] || rm "$(BIN)/$${l%:*}"; done
	@for f in $(RUNNABLE) $(READABLE) $(RANGES); do rm -f "$(KIT)/$$f"; done
	@[ ! -d "$(KIT)" ] || find "$(KIT)" -type d -empty -delete

dist: ## empaqueta las fuentes en memlab-VERSIÓN.tar.gz
	@mkdir -p .build
	tar -czf .build/dist.tmp --owner=0 --group=0 --transform 's,^,memlab-$(VERSION)/,' Makefile \
	    README.md LICENSE common docs expected labs scripts tests .ci .clang-* .shellcheckrc
	mv .build/dist.tmp memlab-$(VERSION).tar.gz

clean: ## borra lo compilado; respeta resultados/ y entregas/
	rm -rf .build $(PROGRAMS)
	@rmdir $(LABS) 2>/dev/null || true

help: ## muestra esta ayuda
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile
	@echo; echo 'Laboratorios: $(LABS)'

-include $(wildcard labs/*/lab.mk .build/common/*.d .build/labs/*/*.d)
