package secrets

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math/big"
	"slices"
	"strings"

	"github.com/cosmos/go-bip39"
)

const (
	base58Alphabet = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
	minPhraseWords = 12
	maxPhraseWords = 24
	// phraseStride is less than the shortest phrase: twelve words of three letters.
	phraseStride = 44
	maxWordBytes = 8
	maxGapBytes  = 16
)

var (
	base58Chars = charsetOf(base58Alphabet)
	// phraseGapChars stand between the words of a phrase, also in a numbered list or an array.
	phraseGapChars = charsetOf(" \t\r\n,.)\"'|" + digits)
)

// walletKey finds a key that carries its own checksum, or that its surroundings call a key.
func (w word) walletKey() []Secret {
	value := strings.TrimRight(w.value(), ".")
	hex := strings.TrimPrefix(value, "0x")
	raw := len(hex) == 64 && hexChars.all(hex) && entropy(hex) > 3 || (len(value) == 87 || len(value) == 88) && base58Chars.all(value)
	if raw && w.calledWalletKey() || isEncodedKey(value) {
		return []Secret{newSecret(w.text, w.start, w.start+len(value), "wallet-key", WalletKey)}
	}
	return nil
}

// calledWalletKey tells a key from a hash of the same length by what stands before it.
func (w word) calledWalletKey() bool {
	if words := nameWords(w.name); len(words) > 0 {
		return namesSecret(words) && namesWallet(words) && !hasWord(words, "HASH")
	}
	before := strings.ToLower(strings.TrimRight(w.text[max(0, w.start-maxNameBytes):w.start], " \t\r\n\"'`([:="))
	return slices.ContainsFunc([]string{
		"private key", "private key is", "privatekey", "private_key", "private-key", "privkey", "wallet key", "wallet", "accounts",
		"from_key", "fromprivatekey", "privatekeytoaccount", "hextoecdsa", "signingkey", "importrawkey",
	}, func(lead string) bool { return strings.HasSuffix(before, lead) })
}

// isEncodedKey reports whether value is a private key in wallet import format, or an extended one.
func isEncodedKey(value string) bool {
	imported := (len(value) == 51 || len(value) == 52) && strings.IndexByte("5KL", value[0]) >= 0
	extended := len(value) == 111 && value[1:4] == "prv"
	if !imported && !extended || !base58Chars.all(value) {
		return false
	}
	number, base := new(big.Int), big.NewInt(int64(len(base58Alphabet)))
	for i := range len(value) {
		number.Mul(number, base).Add(number, big.NewInt(int64(strings.IndexByte(base58Alphabet, value[i]))))
	}
	decoded := number.Bytes()
	payload, checksum := decoded[:len(decoded)-4], decoded[len(decoded)-4:]
	once := sha256.Sum256(payload)
	twice := sha256.Sum256(once[:])
	return bytes.HasPrefix(twice[:], checksum)
}

// listedWord is a word of the BIP-39 list in some text.
type listedWord struct {
	index      uint32
	start, end int
}

// findPhrases finds valid BIP-39 phrases. It probes one word in every stretch that a phrase would cover.
func findPhrases(text string) (found []Secret) {
	var words []listedWord
	for probe := phraseStride; probe < len(text); probe += phraseStride {
		words = listedWordsAround(text, probe, words[:0])
		found = append(found, phrasesAmong(text, words)...)
		if len(words) > 0 {
			probe = max(probe, words[len(words)-1].end)
		}
	}
	return found
}

// phrasesAmong joins the valid phrases that overlap, because listed words before
// a phrase make another by chance, which would leave the real one's end out.
func phrasesAmong(text string, words []listedWord) (found []Secret) {
	for ; len(words) >= minPhraseWords; words = words[1:] {
		length := phraseLength(text, words)
		if length == 0 {
			continue
		}
		start, end := words[0].start, words[length-1].end
		if last := len(found) - 1; last >= 0 && start < found[last].End {
			start, end, found = found[last].Start, max(end, found[last].End), found[:last]
		}
		found = append(found, newSecret(text, start, end, "seed-phrase", SeedPhrase))
	}
	return found
}

// listedWordsAround appends the unbroken row of listed words that the position is in.
func listedWordsAround(text string, at int, words []listedWord) []listedWord {
	end := letterChars.skip(text[:min(len(text), at+maxWordBytes+1)], at)
	start := end
	for before := end; ; before = start {
		wordEnd := phraseGapChars.back(text, before, maxGapBytes)
		wordStart := letterChars.back(text, wordEnd, maxWordBytes+1)
		if _, ok := listIndex(text[wordStart:wordEnd]); !ok {
			break
		}
		start = wordStart
	}
	for start < len(text) && (start != end || len(words) > 0) {
		wordEnd := letterChars.skip(text, start)
		index, ok := listIndex(text[start:wordEnd])
		if !ok {
			break
		}
		words = append(words, listedWord{index, start, wordEnd})
		start = phraseGapChars.skip(text[:min(len(text), wordEnd+maxGapBytes)], wordEnd)
	}
	return words
}

func listIndex(word string) (uint32, bool) {
	if len(word) < 3 || len(word) > maxWordBytes {
		return 0, false
	}
	var lower [maxWordBytes]byte
	for i := range len(word) {
		lower[i] = toLower(word[i])
	}
	index, ok := bip39.ReverseWordMap[string(lower[:len(word)])]
	return uint32(index & 0x7ff), ok
}

// phraseLength is the number of words in the valid phrase that words start with, or 0.
func phraseLength(text string, words []listedWord) int {
	for length := min(maxPhraseWords, len(words)/3*3); length >= minPhraseWords; length -= 3 {
		if phrase := words[:length]; checksumHolds(phrase) && !isDictionary(phrase) && !isRepetitive(text, phrase) {
			return length
		}
	}
	return 0
}

// isDictionary recognises a piece of the list itself, where one row in sixteen is valid by chance.
func isDictionary(phrase []listedWord) bool {
	ascents := 0
	for i := 1; i < len(phrase); i++ {
		if phrase[i].index > phrase[i-1].index {
			ascents++
		}
	}
	return ascents == len(phrase)-1
}

// isRepetitive recognises a table of values such as true and false. The well-known
// phrases that repeat one word until the last have only spaces between the words.
func isRepetitive(text string, phrase []listedWord) bool {
	repeats, last := 0, phrase[len(phrase)-1]
	for i, word := range phrase {
		if slices.ContainsFunc(phrase[:i], func(earlier listedWord) bool { return earlier.index == word.index }) {
			repeats++
		}
	}
	spelled := text[phrase[0].start:last.end]
	plain := strings.Count(spelled, " ") == len(phrase)-1 && !containsAny(spelled, ",", "true", "false")
	return repeats*4 > len(phrase) && (!plain || last.index == phrase[0].index)
}

func checksumHolds(phrase []listedWord) bool {
	var packed [36]byte
	for i, word := range phrase {
		at := packed[i*11/8:]
		binary.BigEndian.PutUint32(at, binary.BigEndian.Uint32(at)|word.index<<(32-11-i*11%8))
	}
	size, unused := len(phrase)*4/3, 8-len(phrase)/3
	return sha256.Sum256(packed[:size])[0]>>unused == packed[size]>>unused
}
