PREFIX ?= $(HOME)/.local
TESTFLAGS ?=
COMMANDS = bed-down ctx-check wake-successor

.PHONY: build run install uninstall dist demo test e2e fuzz bench lint

build:
	scripts/build.sh

run: build
	scripts/run.sh

# Links, so that a rebuild after an update reaches the commands on PATH too.
install: build
	mkdir -p "$(PREFIX)/bin"
	for name in $(COMMANDS); do ln -sf "$(CURDIR)/bin/$$name" "$(PREFIX)/bin/$$name"; done
	@case ":$$PATH:" in *":$(PREFIX)/bin:"*) ;; *) echo "Add $(PREFIX)/bin to your PATH." ;; esac

uninstall: build
	bin/bed-down uninstall
	for name in $(COMMANDS); do [ ! -L "$(PREFIX)/bin/$$name" ] || rm "$(PREFIX)/bin/$$name"; done

dist:
	scripts/dist.sh

demo: build
	scripts/demo.sh

test:
	scripts/sealed.sh go test -count=1 -parallel 6 -timeout 30m $(TESTFLAGS) ./...

e2e:
	client=$$(scripts/client.sh) && BED_DOWN_CLIENT=$$client \
		scripts/sealed.sh go test -count=1 -p 1 -parallel 2 -timeout 45m $(TESTFLAGS) ./internal/acceptance/...

fuzz:
	scripts/sealed.sh scripts/fuzz.sh $(FUZZTIME)

bench:
	peers=$$(scripts/peers.sh) && BED_DOWN_PEERS=$$peers \
		scripts/sealed.sh go test -p 1 -run '^$$' -bench . -benchtime 4s -timeout 60m $(TESTFLAGS) ./internal/...
	client=$$(scripts/client.sh) && BED_DOWN_CLIENT=$$client \
		scripts/sealed.sh go test -run '^$$' -bench Wake -benchtime 20x ./internal/acceptance/fleet

lint:
	go vet ./...
	GOOS=darwin go vet ./...
	golangci-lint run ./...
	shellcheck bed-down.tmux scripts/*.sh .ci/run internal/complete/shells/*.bash
