module bed-down

go 1.26.0

require (
	github.com/adrg/xdg v0.5.3
	github.com/alecthomas/kong v1.17.0
	github.com/mattn/go-isatty v0.0.24
	golang.org/x/sys v0.50.0
)

require golang.org/x/term v0.48.0
