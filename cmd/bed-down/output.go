package main

import (
	"encoding/json"
	"os"

	"github.com/mattn/go-isatty"

	"bed-down/internal/gauge"
	"bed-down/internal/words"
)

func onTerminal() bool {
	return isatty.IsTerminal(os.Stdout.Fd())
}

func coloured(level gauge.Level, text string) string {
	if !onTerminal() || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return text
	}
	return "\x1b[" + [...]string{"32", "33", "1;31"}[level] + "m" + text + "\x1b[0m"
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printFile passes a file to a pipe unchanged, and to a terminal as harmless text.
func printFile(data []byte) error {
	if text, _ := words.Decode(data); onTerminal() {
		data = []byte(words.Inert(text))
	}
	_, err := os.Stdout.Write(data)
	return err
}
