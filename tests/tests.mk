# The targets that test the kit. The Makefile includes this file.

.PHONY: test test-slow lint bench portability

SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
UNITS := $(patsubst tests/unit/%.c,.build/unit/%,$(wildcard tests/unit/*.c))
CORE_UNITS := $(patsubst tests/core/%.c,.build/core/%,$(wildcard tests/core/*.c))
PLAIN_UNITS := $(UNITS) $(CORE_UNITS)
SANITIZED_UNITS := $(PLAIN_UNITS:=-sanitized)
C_FILES := $(wildcard common/*.[ch] labs/*/*.[ch] scripts/*/*.[ch] scripts/*/*/*.[ch] \
                      expected/soluciones/*/*.[ch] tests/*/*.[ch] tests/diagnosis/programs/*.c)

.build/anfitrion/nucleo.a: $(CORE:%.c=.build/anfitrion/%.o)
.build/sanitized/core.a: $(CORE:%.c=.build/sanitized/%.o)
.build/sanitized/kit.a: $(patsubst %.c,.build/sanitized/%.o,$(PARTS) $(COMMON))

.build/sanitized/%.o: %.c
	$(call COMPILE,$(CC) $(KIT_FLAGS) -DSANITIZED -O1 -g $(SANITIZE))

# LINK_TEST FLAGS
define LINK_TEST
$(call SAY,enlazando  $@)
$(Q)$(CC) $(1) -o $(NEW) $^ -lcmocka -lm
$(KEEP)
endef

$(UNITS): .build/unit/%: .build/tests/unit/%.o $(TOOLBOX) $(LIBRARY)
	$(call LINK_TEST,-pthread $(CFLAGS) $(LDFLAGS))

$(UNITS:=-sanitized): .build/unit/%-sanitized: .build/sanitized/tests/unit/%.o .build/sanitized/kit.a
	$(call LINK_TEST,-pthread $(SANITIZE))

$(CORE_UNITS): .build/core/%: .build/anfitrion/tests/core/%.o .build/anfitrion/nucleo.a
	$(call LINK_TEST,$(HOSTCFLAGS))

$(CORE_UNITS:=-sanitized): .build/core/%-sanitized: .build/sanitized/tests/core/%.o .build/sanitized/core.a
	$(call LINK_TEST,$(SANITIZE))

.build/coverage .build/answers: .build/%: tests/support/%.c .build/anfitrion/nucleo.a
	$(Q)$(HOSTCC) $(CORE_FLAGS) $(HOSTCFLAGS) -o $(NEW) $^ -lm
	$(KEEP)

FOR_TESTS := all retos herramientas .build/coverage .build/answers
SLOW_TAGS := slow

test: ## pasa las pruebas rápidas del kit
	@$(MAKE) -s -j$$(nproc) $(FOR_TESTS) $(PLAIN_UNITS)
	@bash tests/run.sh '!slow' $(PLAIN_UNITS)

test-slow: ## pasa las demás, y las unitarias con ASan y UBSan
	@$(MAKE) -s -j$$(nproc) $(FOR_TESTS) $(SANITIZED_UNITS)
	@bash tests/run.sh '$(SLOW_TAGS)' $(SANITIZED_UNITS)

# make lint FILES='…' looks at those alone.
FILES := $(C_FILES) $(SHELL_FILES)
lint: ## revisa el formato, los avisos del compilador y los scripts
	@bash tests/layers.sh
	@echo $(filter %.c %.h,$(FILES)) | xargs -r clang-format --dry-run --Werror
	@echo $(filter %.c,$(FILES)) | xargs -r $(CC) $(KIT_FLAGS) -Werror -fsyntax-only
	@echo $(filter-out %.c %.h,$(FILES)) | xargs -r shellcheck
	@echo $(filter %.c,$(FILES)) | xargs -r -n 1 -P $$(nproc) sh -c \
	    'clang-tidy --quiet "$$0" -- $(KIT_FLAGS) -fno-caret-diagnostics'
	@echo 'lint: sin avisos'

bench: all herramientas ## compara la velocidad del kit con la de otras herramientas
	@status=0; for b in $(filter-out %/lib.sh,$(wildcard tests/bench/*.sh)); do $$b || status=1; done; exit $$status

portability: all herramientas ## repite make check con otro kernel, otros compiladores y otras costumbres
	@printf 'tests/proofs/%s\n' habits.sh 'guest.sh arm64' 'guest.sh ppc64el' gvisor.sh trixie.sh | \
	    xargs -L 1 -P 2 bash
