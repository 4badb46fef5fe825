// Package fault gives errors an exit code and advice for the person.
package fault

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"bed-down/internal/words"
)

// Exit codes of every command.
const (
	ExitDone    = 0
	ExitFailed  = 1
	ExitUsage   = 2
	ExitRefused = 3
)

// Error is an error that knows its exit code and what to do about it.
type Error struct {
	Code   int
	Cause  error
	Advice string
}

func (e *Error) Error() string { return e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Advise sets what the person can do next.
func (e *Error) Advise(format string, arguments ...any) *Error {
	e.Advice = fmt.Sprintf(format, arguments...)
	return e
}

// Failed reports work that was tried and did not succeed.
func Failed(format string, arguments ...any) *Error {
	return &Error{Code: ExitFailed, Cause: fmt.Errorf(format, arguments...)}
}

// Usage reports a command line or setting that makes no sense.
func Usage(format string, arguments ...any) *Error {
	return &Error{Code: ExitUsage, Cause: fmt.Errorf(format, arguments...)}
}

// Refused reports that a guard stopped the command before it changed anything.
func Refused(format string, arguments ...any) *Error {
	return &Error{Code: ExitRefused, Cause: fmt.Errorf(format, arguments...)}
}

// Code returns the exit code for err.
func Code(err error) int {
	if err == nil {
		return ExitDone
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return ExitFailed
}

// Advice returns what to do about err, or nothing.
func Advice(err error) string {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Advice
	}
	return ""
}

// Line is err and its advice on one line, for a tmux message.
func Line(err error) string {
	if advice := Advice(err); advice != "" {
		return words.OneLine(err.Error() + "; " + advice)
	}
	return words.OneLine(err.Error())
}

// Print writes err and its advice for a terminal, and returns the exit code.
func Print(stderr io.Writer, err error) int {
	if err != nil {
		fmt.Fprintf(stderr, "bed-down: %s\n", words.OneLine(err.Error()))
		for line := range strings.Lines(Advice(err)) {
			fmt.Fprintf(stderr, "  %s\n", words.OneLine(line))
		}
	}
	return Code(err)
}
