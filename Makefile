# GNU make. `make help` lists the targets.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
INSTALL ?= install

# Variants, such as the sanitized build, keep apart by setting these two.
BUILD = .build/default
BIN = bin

VERSION := $(shell sed -n 's/.*TFREKEY_VERSION "\(.*\)"/\1/p' src/base/version.h)
LIBRARIES = yajl libpcre2-8 libutf8proc

# Asked for only when a recipe runs, since `make deps all` installs them first.
# yajl.pc names the directory yajl itself, but its headers need the one above.
LIBRARY_CFLAGS = -pthread $$($(PKG_CONFIG) --cflags $(LIBRARIES) | \
	sed -E 's,(-I[^ ]*)/yajl/?( |$$),\1 ,g')
LIBRARY_LIBS = -pthread $$($(PKG_CONFIG) --libs $(LIBRARIES))
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Isrc
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla

# One short line for each file; V=1 shows the commands, and the demo neither.
SILENT = $(filter demo,$(MAKECMDGOALS))$(findstring s,$(firstword -$(MAKEFLAGS)))
QUIET = $(if $(V),,@$(if $(SILENT),,echo '  $(1) $(2)';))

MAINS = $(wildcard src/cmd/tf*.c)
SOURCES = $(filter-out $(MAINS),$(wildcard src/*/*.c src/*/*/*.c))
OBJECTS = $(SOURCES:src/%.c=$(BUILD)/%.o)
PROGRAMS = $(MAINS:src/cmd/%.c=$(BIN)/%)

.PHONY: all help deps demo test check sanitize test-long coverage \
	fuzz bench lint format install uninstall dist deb static formula clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAMS) ## build the programs in bin/

help: ## list these targets
	@sed -n 's/^\([a-z-]*\)[a-z ]*:.*## /\1	/p' Makefile | expand -t 12

# Named with other goals, deps goes first even under -j, and knows their needs.
AFTER_DEPS = $(filter deps,$(MAKECMDGOALS))

deps: ## install the system packages that the other goals lack
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' contrib/deps.sh $(MAKECMDGOALS)

$(BUILD)/libraries-found: | $(AFTER_DEPS)
	@$(PKG_CONFIG) --exists $(LIBRARIES) || { \
		echo "pkg-config cannot find all of: $(LIBRARIES);" \
			"run 'make deps'" >&2; exit 1; }
	@mkdir -p $(@D) && touch $@
	@$(if $(filter demo,$(MAKECMDGOALS)),echo 'Building the programs in $(BIN)/ ...')

$(BUILD)/%.o: src/%.c | $(AFTER_DEPS) $(BUILD)/libraries-found
	@mkdir -p $(@D)
	$(call QUIET,CC,$<)$(CC) $(LANGUAGE) $(WARNINGS) $(LIBRARY_CFLAGS) \
		$(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/libtfrekey.a: $(OBJECTS)
	@rm -f $@
	$(call QUIET,AR,$@)$(AR) qcs $@ $^

$(PROGRAMS): $(BIN)/%: $(BUILD)/cmd/%.o $(BUILD)/libtfrekey.a
	@mkdir -p $(@D)
	$(call QUIET,LD,$@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS) $(LDLIBS)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)

demo: all | $(AFTER_DEPS) ## run the chain on a real state
	@contrib/demo.sh

TESTS = t
# One file of tests for each core, and one more, since some tests wait.
JOBS = $(shell expr "$$(getconf _NPROCESSORS_ONLN)" + 1)
BATS = TFREKEY_BIN='$(abspath $(BIN))' TFREKEY_EDIT='$(abspath $(BUILD))/edit-driver' \
	bats --print-output-on-failure --jobs $(JOBS) $(if $(filter-out 1,$(JOBS)),--no-parallelize-within-files)

$(BUILD)/edit-driver: t/tools/edit_driver.c $(BUILD)/libtfrekey.a
	$(call QUIET,LD,$@)$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS)

test check: | $(AFTER_DEPS) ## run the tests; TESTS=t/diff.bats picks some
	@$(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) all $(BUILD)/edit-driver
	$(BATS) $(TESTS)

SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
	-DTF_SEPARATE_ALLOCATIONS

sanitize: | $(AFTER_DEPS) ## run the tests under ASan and UBSan; TESTS picks some
	TFREKEY_SANITIZED=1 $(MAKE) test BUILD=.build/sanitize \
		BIN=.build/sanitize/bin CFLAGS='$(SANITIZE)'

test-long: ## run the random tests at length
	TFREKEY_PROPERTY_CASES=10000 TFREKEY_DIFFERENTIAL_CASES=300 TFREKEY_SHUFFLES=50 \
		TFREKEY_JUDGE_CASES=500 TFREKEY_CONVERSION_CASES=100 TFREKEY_EVERY_STEP=1 \
		$(MAKE) test TESTS='t/property.bats t/differential.bats t/match.bats t/match-real.bats \
		t/migrate-match.bats t/migrate-into.bats t/conversions.bats'

coverage: | $(AFTER_DEPS) ## run the tests, and require 90% of the lines of src/
	rm -f .build/coverage/*/*.gcda .build/coverage/*/*/*.gcda
	$(MAKE) test BUILD=.build/coverage BIN=.build/coverage/bin CFLAGS='-O0 --coverage'
	@t/tools/coverage.sh .build/coverage 90

FUZZ_TARGETS = address selector template state plan records config
FUZZ_SECONDS = 300
FUZZ_CC = clang

fuzz: | $(AFTER_DEPS) ## run each libFuzzer target for FUZZ_SECONDS
	$(MAKE) $(FUZZ_TARGETS:%=fuzz-%) BUILD=.build/fuzz CC=$(FUZZ_CC) \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link -DWORTH_A_TASK=1024'

$(BUILD)/fuzz-%: t/fuzz/%.c t/fuzz/fuzz.c t/fuzz/fuzz.h $(BUILD)/libtfrekey.a
	$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -fsanitize=fuzzer -o $@ \
		$(filter-out %.h,$^) $(LIBRARY_LIBS)

fuzz-%: $(BUILD)/fuzz-%
	@t/fuzz/seed.sh $* $<.corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$<. \
		$<.corpus 2>$<.log || { tail -n 50 $<.log; exit 1; }
	@echo "$*: $$(tail -n 1 $<.log)"

BENCH_MB = 1 10 100
BENCH_ROUNDS = 5

bench: all | $(AFTER_DEPS) ## time the programs beside their peers, on states of BENCH_MB
	@PATH='$(abspath $(BIN))':$$PATH python3 contrib/bench/bench.py .build/bench \
		$(BENCH_ROUNDS) $(BENCH_MB)

C_FILES = $(wildcard src/*/*.[ch] src/*/*/*.[ch] t/*/*.[ch])
SHELL_FILES = $(wildcard .ci/run contrib/*.sh contrib/*/*.sh \
	contrib/*/*.bash t/*.bash t/*.bats t/*/*.sh)
TIDIED = $(patsubst %,.build/tidy/%.ok,$(filter %.c,$(C_FILES)))

lint: $(TIDIED) | $(AFTER_DEPS) ## check format, warnings, layers, scripts and manuals
	clang-format --dry-run -Werror $(C_FILES)
	$(MAKE) -s all BUILD=.build/strict BIN=.build/strict/bin CFLAGS='-O2 -Werror'
	t/tools/check-layers.sh
	t/tools/check-text.sh $(C_FILES)
	shellcheck -x $(SHELL_FILES)
	mandoc -T lint -W warning man/*.[1-9]
	flake8 --max-line-length 100 t contrib
	mypy --strict --cache-dir .build/mypy contrib

.build/tidy/%.ok: % .clang-tidy $(filter %.h,$(C_FILES)) | $(AFTER_DEPS)
	@echo clang-tidy $<
	@clang-tidy --quiet $< -- $(LANGUAGE) $(LIBRARY_CFLAGS) 2>/dev/null
	@mkdir -p $(@D) && touch $@

format: ## reformat the C files
	clang-format -i $(C_FILES)

COMMANDS = $(notdir $(PROGRAMS))
MANUALS = $(notdir $(wildcard man/*.[1-9]))
RECIPES = tfrekey.mk many-states.mk tfrekey.jq pr-guard.yml
EXAMPLE_DIRS = app counted network
OWN_DIR = $(DESTDIR)$(DATADIR)/tfrekey
BASH_DIR = $(DESTDIR)$(DATADIR)/bash-completion/completions
ZSH_DIR = $(DESTDIR)$(DATADIR)/zsh/site-functions
MAN_DIRS = $(foreach section,1 5 7,"$(DESTDIR)$(MANDIR)/man$(section)")
# The manuals name the recipes where they are installed.
WITH_OWN_PATHS = -F /usr/local/share 'BEGIN { OFS = ENVIRON["DATA"] } { $$1 = $$1 } 1'

install: all ## install under PREFIX, staged in DESTDIR if that is set
	umask 022 && mkdir -p "$(DESTDIR)$(BINDIR)" $(MAN_DIRS) \
		$(EXAMPLE_DIRS:%="$(OWN_DIR)/examples/%") "$(BASH_DIR)" "$(ZSH_DIR)"
	$(INSTALL) -m 755 $(PROGRAMS) "$(DESTDIR)$(BINDIR)"
	for page in $(MANUALS); do \
		to="$(DESTDIR)$(MANDIR)/man$${page##*.}/$$page"; \
		DATA="$(DATADIR)" awk $(WITH_OWN_PATHS) man/$$page >"$$to" && chmod 644 "$$to" || exit; \
	done
	$(INSTALL) -m 644 $(RECIPES:%=contrib/%) "$(OWN_DIR)"
	$(INSTALL) -m 755 contrib/pr-guard.sh contrib/pre-commit.sh "$(OWN_DIR)"
	$(INSTALL) -m 644 contrib/examples/*.* "$(OWN_DIR)/examples"
	for dir in $(EXAMPLE_DIRS); do \
		$(INSTALL) -m 644 contrib/examples/$$dir/* "$(OWN_DIR)/examples/$$dir" || exit; \
	done
	$(INSTALL) -m 644 contrib/completion/_tfrekey "$(ZSH_DIR)"
	for command in $(COMMANDS); do \
		$(INSTALL) -m 644 contrib/completion/tfrekey.bash "$(BASH_DIR)/$$command" || exit; \
	done

# The system's own directories stay, even when they are empty.
uninstall: ## remove what install put there
	rm -f $(COMMANDS:%="$(DESTDIR)$(BINDIR)/%") $(COMMANDS:%="$(BASH_DIR)/%") \
		"$(ZSH_DIR)/_tfrekey"
	for page in $(MANUALS); do rm -f "$(DESTDIR)$(MANDIR)/man$${page##*.}/$$page"; done
	rm -rf "$(OWN_DIR)"
	case "$(DESTDIR)$(PREFIX)" in /usr | /usr/local) ;; *) \
		rmdir "$(BASH_DIR)" "$(DESTDIR)$(DATADIR)/bash-completion" \
			"$(ZSH_DIR)" "$(DESTDIR)$(DATADIR)/zsh" \
			$(MAN_DIRS) "$(DESTDIR)$(MANDIR)" "$(DESTDIR)$(DATADIR)" \
			"$(DESTDIR)$(BINDIR)" 2>/dev/null || true ;; \
	esac

DIST = tfrekey-$(VERSION)

dist: ## make the source tarball
	rm -rf .build/$(DIST)
	mkdir -p .build/$(DIST)/bin
	cp -RPp Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy .gitignore \
		.pre-commit-hooks.yaml contrib man src t .build/$(DIST)
	cp -p bin/.gitignore .build/$(DIST)/bin
	tar -czf $(DIST).tar.gz -C .build --exclude __pycache__ $(DIST)

deb: all | $(AFTER_DEPS) ## make a Debian package
	rm -rf .build/deb
	$(MAKE) install DESTDIR=.build/deb PREFIX=/usr
	contrib/packaging/make-deb.sh .build/deb $(VERSION)

# yajl names its static library yajl_s, and its yajl.pc does not say so.
STATIC_LIBS = -pthread $$($(PKG_CONFIG) --static --libs $(LIBRARIES) | \
	sed -E 's/-lyajl( |$$)/-lyajl_s /')
STATIC_PROGRAMS = $(COMMANDS:%=$(BUILD)/static/%)

$(STATIC_PROGRAMS): $(BUILD)/static/%: $(BUILD)/cmd/%.o $(BUILD)/libtfrekey.a
	@mkdir -p $(@D)
	$(call QUIET,LD,$@)$(CC) $(CFLAGS) $(LDFLAGS) -static -s -Wl,--gc-sections \
		-o $@ $^ $(STATIC_LIBS) $(LDLIBS)

static: all $(STATIC_PROGRAMS) | $(AFTER_DEPS) ## make an archive of programs that run on a bare Linux
	rm -rf .build/static
	$(MAKE) install DESTDIR=.build/static PREFIX=/usr/local
	$(INSTALL) -m 755 $(STATIC_PROGRAMS) .build/static/usr/local/bin
	CC='$(CC)' contrib/packaging/make-static.sh .build/static $(VERSION)

formula: dist | $(AFTER_DEPS) ## write .build/tfrekey.rb, with which Homebrew builds the tarball
	contrib/packaging/make-formula.sh $(DIST).tar.gz >.build/tfrekey.rb

clean: ## remove all that make made
	rm -rf .build $(PROGRAMS) tfrekey-*.tar.gz tfrekey_*.deb
