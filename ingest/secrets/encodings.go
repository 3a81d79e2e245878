package secrets

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
	"sync"
)

const (
	maxEncodings = 3
	// filler is the value of a character that may stand between an encoding's symbols.
	filler = 0xff
)

// encoding writes bytes as symbols of a few bits each.
type encoding struct {
	bits int
	// period is the number of symbols after which they line up with the bytes again.
	period int
	chars  charset
	values [256]byte
	// plausible spares the decoding of words that only happen to be in the alphabet.
	plausible func(run string) bool
}

func newEncoding(width, period int, fillers string, plausible func(string) bool, alphabets ...string) *encoding {
	e := &encoding{bits: width, period: period, chars: charsetOf(fillers + strings.Join(alphabets, "")), plausible: plausible}
	for i := range len(fillers) {
		e.values[fillers[i]] = filler
	}
	for _, alphabet := range alphabets {
		for i := range len(alphabet) {
			e.values[alphabet[i]] = byte(i)
		}
	}
	return e
}

// The fillers cover wrapped lines, the dots between DNS labels, and hex dumps.
var encodings = sync.OnceValue(func() []*encoding {
	return []*encoding{
		newEncoding(6, 4, "\r\n.", func(run string) bool { return hasByte(run, isUpper) }, alnums+"+/", alnums+"-_"),
		newEncoding(5, 8, "\r\n.", keepsCase, uppers+"234567", lowers+"234567"),
		newEncoding(4, 2, "\r\n.:- \\x", func(run string) bool { return hasByte(run, isDigit) }, digits+"abcdef", digits+"ABCDEF"),
	}
})

// keepsCase reports whether the letters seldom change their case, as they may between a host's labels.
func keepsCase(run string) bool {
	changes, upper := 0, false
	for i := 0; i < len(run) && changes <= 3; i++ {
		if letterChars[run[i]] && isUpper(run[i]) != upper {
			changes, upper = changes+1, !upper
		}
	}
	return changes <= 3
}

// matchEncoded finds the pieces in text under at most depth encodings.
func (x *Index) matchEncoded(text string, depth int) []Match {
	found := x.matchPlain(text)
	if depth == 0 {
		return found
	}
	var buffer [256]byte
	for _, e := range encodings() {
		for start, end := range e.chars.runs(text, (minSecretBytes*8+e.bits-1)/e.bits) {
			if run := text[start:end]; e.plausible(run) {
				found = append(found, shifted(x.matchRun(e, run, buffer[:0], depth), start)...)
			}
		}
	}
	return append(found, x.matchEscaped(text, depth)...)
}

func shifted(found []Match, by int) []Match {
	for i := range found {
		found[i].Start += by
		found[i].End += by
	}
	return found
}

// matchRun decodes a run of symbols at every alignment. Secrets are text, so it
// follows only the stretches that decode to text, which chance makes rare and short.
func (x *Index) matchRun(e *encoding, run string, symbols []byte, depth int) (found []Match) {
	for i := range len(run) {
		if value := e.values[run[i]]; value != filler {
			symbols = append(symbols, value)
		}
	}
	decoded := make([]byte, 0, 128)
	for skip := range min(e.period, len(symbols)) {
		decoded = e.decode(decoded[:0], symbols[skip:])
		for start := 0; start+minSecretBytes <= len(decoded); start++ {
			if last := lastBinary(decoded[start:]); last >= 0 {
				start += last
				continue
			}
			end := start + minSecretBytes
			for end < len(decoded) && isText(decoded[end]) {
				end++
			}
			for _, m := range x.matchEncoded(string(decoded[start:end]), depth-1) {
				found = append(found, Match{m.ID, skip + (start+m.Start)*8/e.bits, skip + ((start+m.End)*8+e.bits-1)/e.bits})
			}
			start = end
		}
	}
	return e.placed(found, run)
}

func isText(c byte) bool { return c-' ' < 0x80-' ' || c == '\n' }

// lastBinary returns the place of the last byte that is not text among the first eight, or -1.
// It has no branch that depends on the data, because chance would defeat the prediction of each.
func lastBinary(decoded []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	word := binary.LittleEndian.Uint64(decoded)
	low := word &^ highs
	printable := low + (0x80-' ')*ones
	notNewline := (low ^ '\n'*ones) + 0x7f*ones
	return bits.Len64((word|^printable&notNewline)&highs)/8 - 1
}

// decode appends the whole bytes that the symbols spell.
func (e *encoding) decode(decoded, symbols []byte) []byte {
	if e.bits == 6 {
		for ; len(symbols) >= 4; symbols = symbols[4:] {
			decoded = append(decoded, symbols[0]<<2|symbols[1]>>4, symbols[1]<<4|symbols[2]>>2, symbols[2]<<6|symbols[3])
		}
	}
	pending, count := uint(0), 0
	for _, symbol := range symbols {
		pending, count = pending<<e.bits|uint(symbol), count+e.bits
		if count >= 8 {
			count -= 8
			decoded = append(decoded, byte(pending>>count&0xff))
		}
	}
	return decoded
}

// placed turns the matches' positions among the symbols into positions in the run.
func (e *encoding) placed(found []Match, run string) []Match {
	if len(found) == 0 {
		return nil
	}
	var places []int
	for i := range len(run) {
		if e.values[run[i]] != filler {
			places = append(places, i)
		}
	}
	for i, m := range found {
		found[i].Start, found[i].End = places[m.Start], places[m.End-1]+1
	}
	return found
}

// matchEscaped finds the pieces in the words of text that have URL escapes.
func (x *Index) matchEscaped(text string, depth int) (found []Match) {
	end := 0
	for at := range occurrences(text, "%") {
		if _, ok := escapeAt(text, at); !ok || at < end {
			continue
		}
		start := urlChars.back(text, at, at-end)
		end = urlChars.skip(text, at)
		decoded, places := unescape(text[start:end])
		for _, m := range x.matchEncoded(decoded, depth-1) {
			found = append(found, Match{m.ID, start + int(places[m.Start]), start + int(places[m.End])})
		}
	}
	return found
}

func escapeAt(text string, at int) (byte, bool) {
	if text[at] != '%' || at+3 > len(text) || !hexChars.all(text[at+1:at+3]) {
		return 0, false
	}
	value, err := strconv.ParseUint(text[at+1:at+3], 16, 8)
	return byte(value), err == nil
}

// unescape decodes URL escapes, and says where each byte and the end were.
func unescape(word string) (string, []int32) {
	decoded, places := make([]byte, 0, len(word)), make([]int32, 0, len(word)+1)
	for at := int32(0); ; at++ {
		places = append(places, at)
		if int(at) == len(word) {
			return string(decoded), places
		}
		value, ok := escapeAt(word, int(at))
		if ok {
			at += 2
		} else {
			value = word[at]
		}
		decoded = append(decoded, value)
	}
}
