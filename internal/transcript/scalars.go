package transcript

import (
	"strconv"
	"strings"
)

// The keys, types and counts that matter are all shorter than this.
const longestKept = 64

// quoted consumes a string. It keeps ASCII exactly and only marks other
// escapes, since it is compared with nothing but ASCII names.
func (s *scanner) quoted() {
	s.take()
	s.text = s.text[:0]
	for s.fill() {
		plain := 0
		for plain < len(s.window) && s.window[plain] >= ' ' && s.window[plain] != '"' && s.window[plain] != '\\' {
			plain++
		}
		s.keep(s.window[:plain]...)
		if s.window = s.window[plain:]; len(s.window) == 0 {
			continue
		}
		switch s.take() {
		case '"':
			return
		case '\\':
			s.escape()
		default:
			s.fail()
		}
	}
	s.fail()
}

func (s *scanner) escape() {
	kind := s.take()
	if kind != 'u' {
		if strings.IndexByte(`"\/bfnrt`, kind) < 0 {
			s.fail()
		}
		s.keep('\\')
		return
	}
	hex := [...]byte{s.take(), s.take(), s.take(), s.take()}
	code, err := strconv.ParseUint(string(hex[:]), 16, 16)
	if err != nil {
		s.fail()
	}
	s.keep(byte(min(code, 0xff)))
}

func (s *scanner) keep(text ...byte) {
	s.text = append(s.text, text[:min(len(text), longestKept-len(s.text))]...)
}

func (s *scanner) number() {
	s.text = s.text[:0]
	s.accept("-")
	if !s.accept("0") {
		s.digits()
	}
	if s.accept(".") {
		s.digits()
	}
	if s.accept("eE") {
		s.accept("+-")
		s.digits()
	}
}

func (s *scanner) digits() {
	if !s.accept("0123456789") {
		s.fail()
	}
	for s.accept("0123456789") {
		continue
	}
}

func (s *scanner) accept(oneOf string) bool {
	found := strings.IndexByte(oneOf, s.peek()) >= 0
	if found {
		s.keep(s.take())
	}
	return found
}
