.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: help setup run test test-full lint rtl layouts manual router results results-check peer docker-run docker-reproduce image tools browser testers emulators

BIN := .venv/bin
WEB := dashboard/web
VENV := .venv/installed
MODULES := $(WEB)/node_modules/.package-lock.json
PAGE := $(WEB)/dist/index.html
PAGE_SOURCES := $(shell find $(WEB)/src) $(wildcard $(WEB)/*.html $(WEB)/*.json $(WEB)/*.ts)
# Through env, since make itself looks commands up in the PATH that it was started with.
NPM := env npm --prefix $(WEB)
PYTEST := $(BIN)/pytest -n 2 --dist worksteal
COMPOSE := docker compose -f docker/compose.yaml
REPORT := curvebench-report.html

# Set-up puts Node here when the system has none that will do.
export PATH := $(CURDIR)/$(BIN):$(PATH)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-17s %s\n", $$1, $$2 }' Makefile

setup: tools $(VENV) $(PAGE) ## Install what is missing, put curvebench in .venv/bin, build the page

run: setup ## Set up, then serve the dashboard (ARGS="--port 9000")
	$(BIN)/curvebench serve $(ARGS)

test: setup browser testers ## Set up, then run the Python and web tests
	$(PYTEST)
	$(NPM) test

test-full: setup browser testers emulators ## The same, over the whole matrix of engines and curves
	$(PYTEST) -m ""
	$(NPM) test

lint: tools $(VENV) $(MODULES) ## Check the Python, C++, Verilog and TypeScript
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	find host driver provider $(wildcard connectal) \( -name '*.cpp' -o -name '*.[ch]' \) -not -path '*/build/*' \
		-exec $(BIN)/clang-format --dry-run --Werror {} +
	scripts/lint-verilog
	$(NPM) run lint
	$(NPM) run typecheck
	$(NPM) run client:check

rtl: $(VENV) ## Regenerate bsv/generated (needs bsc on PATH)
	$(BIN)/python -m curvebench.rtl

layouts: $(VENV) ## Rewrite the C headers and the register map's page from the BSV and the SystemRDL
	scripts/write-layouts

manual: $(VENV) ## Rewrite the pages of the manual that follow from the code
	$(BIN)/python scripts/write_reference.py

router: ## Install the 7-series router for this user, which the flow xc7-routed needs
	@scripts/install-router

results-check: tools $(VENV) ## List every stale fact in results/, and fail if there is one
	$(BIN)/python -m curvebench.reference --check $(ARGS)

results: tools $(VENV) ## Measure what is stale in results/, and rewrite the tables in the docs (ARGS="--flow xc7")
	$(BIN)/python -m curvebench.reference $(ARGS)

peer: tools $(VENV) ## Install the extra `peer`, and measure OpenTitan's OTBN again (see docs/peer.md)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[peer]'
	$(BIN)/python -m curvebench.reference.peer

docker-run: image ## Build the image, then serve the dashboard from it (PORT=9000)
	$(COMPOSE) up --no-log-prefix dashboard

docker-reproduce: image ## Build the image, then run `curvebench reproduce` in it (ARGS="--full" BSC=/opt/bsc)
	$(if $(BSC),@test -x "$(BSC)/bin/bsc" || { echo "error: BSC must be the folder of bin/bsc" >&2; exit 1; })
	@mkdir -p build
	$(COMPOSE) run --rm $(if $(BSC),--volume "$$(cd "$(BSC)" && pwd):/opt/bsc:ro") offline reproduce $(ARGS); \
	status=$$?; \
	if [ $$status -le 1 ]; then \
		$(COMPOSE) run --rm -T --entrypoint cat offline $(REPORT) > build/$(REPORT) && \
		echo "A copy is in build/$(REPORT)"; \
	fi; exit $$status

image:
	COMMIT=$$(git describe --always --dirty --abbrev=40 --exclude='*' 2>/dev/null) $(COMPOSE) build dashboard

tools:
	@scripts/install tools

browser: $(MODULES)
	@scripts/install browser

testers: $(VENV)
	@scripts/install testers

emulators:
	@scripts/install emulators

$(VENV): pyproject.toml constraints.txt
	@scripts/install venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev,dask]'
	@touch $@

$(MODULES): $(WEB)/package-lock.json | $(VENV)
	@scripts/install node
	$(NPM) ci --no-audit --no-fund
	@touch $@

$(PAGE): $(MODULES) $(PAGE_SOURCES)
	$(NPM) run build
