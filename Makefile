# Each target installs what it needs, in .venv and .tools, and does so again after a change.

PYTHON ?= $(shell command -v python3.11 || echo python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --editable
GO_INSTALL := GOBIN="$(CURDIR)/.tools/bin" go install
NODE_MODULES := clients/typescript/node_modules/.package-lock.json
PAGE_TOOLS := server/page/node_modules/.package-lock.json
DRIVERS := tests/clients/drivers

export PATH := $(PATH):/usr/sbin:$(CURDIR)/.tools/bin

.PHONY: serve web test test-clients test-page test-bounds test-firefox test-floors test-openings test-wheel lint lint-clients lint-page stubs baseline lists books
.DELETE_ON_ERROR:

# Options go in ARGS, as in: make serve ARGS="--port 50052"
serve: .venv/installed
	$(BIN)/nextprobe serve $(ARGS)

web: .venv/installed
	$(BIN)/nextprobe web $(ARGS)

# A test that needs a missing program is skipped, and the summary names the program.
# The kernels are compiled first, and bytecode is kept, or each process would compile both again.
test test-clients test-page: export PYTHONDONTWRITEBYTECODE :=
PYTEST = $(BIN)/nextprobe compile && $(BIN)/pytest -rfEs --numprocesses 3 --dist loadfile

test: .venv/installed-dev
	$(PYTEST) --ignore tests/clients --ignore tests/browser $(ARGS)

# Needs Go, Node, a JDK and Maven.
test-clients: .venv/installed-dev
	$(PYTEST) tests/clients

# Needs Chromium and Node.
test-page: .venv/installed-dev
	$(PYTEST) tests/browser

# Kernels do not check their indices. This compiles them again so that they do.
test-bounds: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=.venv/checked-kernels $(BIN)/pytest tests/feedback tests/engines/test_sampler.py tests/advice

# Plays each view of the page in the machine's own Firefox. CI does not run this.
test-firefox: .venv/installed-dev
	$(BIN)/pytest -m firefox tests/firefox

# Searches again for each opening that is recorded for a guessed dictionary.
test-openings: .venv/installed-dev
	$(BIN)/pytest -m openings tests/advice/books/test_openings.py

# Installs the oldest release allowed of each dependency, apart from .venv, and tests the code that
# uses them. CI does not run this, as it compiles the kernels again.
FLOORS := build/floors
FLOOR_TESTS := $(addprefix tests/,advice/search/test_search.py gym cli/test_books.py \
	base/test_kernel_cache.py cli/test_proofs.py cli/test_commands.py \
	client/test_memory.py feedback formats/test_rule_constraints.py \
	$(patsubst %,serving/test_%.py,certificates operating processes queues reloading server stopping) \
	$(patsubst %,serving/web/test_%.py,access connect cors every_rpc life mcp_protocol origins page_files stdio tools))
test-floors:
	$(PYTHON) -m venv --clear $(FLOORS)
	$(FLOORS)/bin/pip install --disable-pip-version-check uv
	$(FLOORS)/bin/uv pip install --python $(FLOORS) --resolution lowest-direct --editable '.[cluster,gym,web]'
	$(FLOORS)/bin/uv pip install --python $(FLOORS) psutil pytest trustme
	NUMBA_CACHE_DIR=$(CURDIR)/$(FLOORS)/kernels $(FLOORS)/bin/pytest -rfEs $(FLOOR_TESTS)

# Installs the wheel, a git URL, the image's contents and each client outside the checkout.
test-wheel: .venv/installed-dev
	$(BIN)/pytest -rfEs -m wheel

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/buf lint proto
	$(BIN)/buf breaking proto --against proto/baseline.yaml

# The seeds

BUILD_BOOK = $(BIN)/nextprobe book build $(1) --output seeds/nextprobe_seeds/books/$(firstword $(1)).book

# Writes the equations and the primes.
lists: .venv/installed
	$(BIN)/python -m derive_lists

# Proves the small games and records the other openings. Then it builds each larger book again, and
# keeps the old one if that is better.
books: .venv/installed
	$(BIN)/python -m derive_openings
	$(call BUILD_BOOK,bulls-and-cows --width 256)
	$(call BUILD_BOOK,codebreaker-hard --width 24 --opening RRGGB)
	$(call BUILD_BOOK,nerdle --width 4)
	$(call BUILD_BOOK,primel --width 4)

# The contract

GENERATE := $(BIN)/buf generate --template proto/buf.gen.yaml
PLUGINS := .tools/bin/protoc-gen-go .tools/bin/protoc-gen-go-grpc $(NODE_MODULES)

# Writes the stubs, each client's method for each RPC, and the reference. Needs Go and Node.
stubs: .venv/installed-dev $(PLUGINS)
	$(BIN)/python proto/generate.py
	$(BIN)/python proto/reference.py > docs/reference.md
	$(GENERATE)

# From now on, `make lint` refuses a change that would break a client of today's proto.
baseline: .venv/installed-dev
	$(BIN)/buf build proto --exclude-source-info --output proto/baseline.yaml

# Needs Go and Node. A difference in the stubs is mended by `make stubs`.
lint-clients: .venv/installed-dev $(PLUGINS)
	rm -rf build/stubs
	$(BIN)/python proto/generate.py build/stubs
	$(GENERATE) --output build/stubs
	diff -ru clients/go/v1 build/stubs/clients/go/v1
	diff -ru clients/typescript/src/generated build/stubs/clients/typescript/src/generated
	gofmt -d clients/go benchmarks $(DRIVERS)
	go -C clients/go vet ./...
	go -C clients/go vet ../../benchmarks/moves.go
	go -C clients/go mod tidy -diff
	npm --prefix clients/typescript run build

# Checks the types and the layout of the web page. Needs Node.
lint-page: $(NODE_MODULES) $(PAGE_TOOLS)
	npm --prefix server/page run check

# The clients, each with its example and its test driver. The tests ask for these themselves.

sources = $(shell find $(1) -type f)

build/go/built: $(call sources,clients/go) $(DRIVERS)/driver.go
	go -C clients/go build -o ../../$(@D)/play ./example
	go -C clients/go build -o ../../$(@D)/driver ../../$(DRIVERS)/driver.go
	touch $@

build/go/moves: clients/go/go.mod benchmarks/moves.go
	go -C clients/go build -o ../../$@ ../../benchmarks/moves.go

build/typescript/built: $(call sources,$(addprefix clients/typescript/,src example tsconfig.json)) $(NODE_MODULES)
	rm -rf clients/typescript/dist
	npm --prefix clients/typescript run build
	mkdir -p $(@D) && touch $@

build/java/built: $(call sources,proto/nextprobe clients/java/src clients/java/example/src) clients/java/pom.xml $(DRIVERS)/Driver.java
	rm -rf $(@D) clients/java/target
	mvn --batch-mode --quiet --file clients/java package dependency:copy-dependencies
	mkdir -p $(@D) && cp clients/java/target/*.jar clients/java/target/dependency/*.jar $(@D)
	javac -d $(@D) -cp '$(@D)/*' clients/java/example/src/main/java/Play.java $(DRIVERS)/Driver.java
	touch $@

# Tools

.tools/bin/protoc-gen-go: Makefile
	$(GO_INSTALL) google.golang.org/protobuf/cmd/protoc-gen-go@v1.36.12

.tools/bin/protoc-gen-go-grpc: Makefile
	$(GO_INSTALL) google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2

.tools/bin/grpcurl: Makefile
	$(GO_INSTALL) github.com/fullstorydev/grpcurl/cmd/grpcurl@v1.9.4

%/node_modules/.package-lock.json: %/package.json %/package-lock.json
	npm --prefix $* ci --ignore-scripts

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[web]'
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev,web]'
	touch .venv/installed $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
