# Labs are found, not listed: a folder labs/labNN/ whose file with main() names the program.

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

.PHONY: all check informe test lint bench clean help $(LABS)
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

clean: ## borra lo compilado; respeta resultados/ y entregas/
	rm -rf .build $(PROGRAMS)
	@rmdir $(LABS) 2>/dev/null || true

help: ## muestra esta ayuda
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile
	@echo; echo 'Laboratorios: $(LABS)'

-include $(wildcard labs/*/lab.mk .build/common/*.d .build/labs/*/*.d)
