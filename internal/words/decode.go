package words

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The characters that Windows-1252 puts at 0x80 to 0x9f; the rest is Latin-1.
const windows1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ"

// Decode reads a file as editors save it: UTF-8, UTF-16 with a byte order
// mark, or Windows-1252, with any line ends. It reports false for binary data.
func Decode(data []byte) (text string, isText bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		text = fromUTF16(data[2:], binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		text = fromUTF16(data[2:], binary.BigEndian)
	default:
		text = fromBytes(bytes.TrimPrefix(data, []byte("\ufeff")))
	}
	if strings.ContainsRune(text, 0) {
		return "", false
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), true
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// fromBytes decides byte by byte, so one stray byte does not garble a UTF-8 file.
func fromBytes(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	high := []rune(windows1252)
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			if r = rune(data[0]); r < 0xa0 {
				r = high[r-0x80]
			}
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}
