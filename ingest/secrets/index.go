package secrets

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"sync"
)

// A print is the keyed hash of one piece of a secret, in 64 bits:
//
//	20 bits  a quick hash of the first eight bytes, which rules out almost every place in a text
//	 4 bits  the piece's length less eight
//	40 bits  the piece under AES
const (
	printBytes = 8
	pieceBytes = aes.BlockSize
	tagBits    = 20
	cipherBits = 40
	// A part of a secret longer than denseBytes has a print only for every sparseStep-th piece.
	denseBytes = 128
	sparseStep = 4
	// maxPrints bounds what one secret adds to the store.
	maxPrints = 2048
)

// Index recognises secrets from their keyed hashes. It is safe for concurrent use.
type Index struct {
	block      cipher.Block
	multiplier uint64

	mu     sync.RWMutex
	prints map[uint64][]uint64 // by id
	ids    map[uint64][]uint64 // by print
	// lengths has a bit for each length of piece with a tag, and tags a bit for each key of lengths.
	// Neither shrinks before the index is empty: a stale bit only costs a look-up.
	lengths map[uint32]uint16
	tags    *[1 << tagBits / 64]uint64
}

// Match is a place where a known secret, or a long piece of it, stands in some text.
type Match struct {
	ID         uint64
	Start, End int
}

// NewIndex returns an empty index whose hashes depend on key. Prints say nothing
// to somebody who lacks the key, so it must stay as private as a secret.
func NewIndex(key []byte) *Index {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte("guard secret prints 1"))
	derived := mac.Sum(nil)
	block, _ := aes.NewCipher(derived[:16]) // The size is one that AES takes.
	return &Index{block: block, multiplier: binary.LittleEndian.Uint64(derived[16:]) | 1}
}

// Prints returns the keyed hashes of a value, which are fit to store. There are none for a
// value that ordinary text could hold by chance: under eight bytes, or a short word or number.
func (x *Index) Prints(value string) []byte {
	var prints []byte
	var scratch [pieceBytes]byte
	for _, part := range privateParts(value) {
		if len(part) < minSecretBytes || Commonplace(part) {
			continue
		}
		step := 1
		if len(part) > denseBytes {
			step = max(sparseStep, len(value)/maxPrints)
		}
		size := min(len(part), pieceBytes)
		for at, last := 0, len(part)-size; at < last+step; at += step {
			if piece := part[min(at, last):][:size]; entropy(piece) > 2 {
				prints = binary.LittleEndian.AppendUint64(prints, x.print(piece, &scratch))
			}
		}
	}
	return prints
}

// Commonplace recognises a password such as "postgres", which says nothing where it turns up again.
func Commonplace(part string) bool {
	const longestWord = 12
	return len(part) <= longestWord && (strings.Trim(part, lowers+"-_") == "" || strings.Trim(part, digits) == "")
}

func (x *Index) tag(text string) uint32 {
	_ = text[7]
	head := uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
	return uint32(head * x.multiplier >> (64 - tagBits))
}

func (x *Index) print(piece string, scratch *[pieceBytes]byte) uint64 {
	clear(scratch[copy(scratch[:], piece):])
	x.block.Encrypt(scratch[:], scratch[:])
	length := uint64(len(piece) - minSecretBytes)
	return uint64(x.tag(piece))<<(64-tagBits) | length<<cipherBits | binary.LittleEndian.Uint64(scratch[:])>>(64-cipherBits)
}

// Add makes the index recognise the value behind prints as id, in place of any earlier value.
func (x *Index) Add(id uint64, prints []byte) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(id)
	if len(prints) >= printBytes && x.tags == nil {
		x.prints, x.ids, x.lengths = map[uint64][]uint64{}, map[uint64][]uint64{}, map[uint32]uint16{}
		x.tags = new([1 << tagBits / 64]uint64)
	}
	for ; len(prints) >= printBytes; prints = prints[printBytes:] {
		hash := binary.LittleEndian.Uint64(prints)
		if slices.Contains(x.ids[hash], id) {
			continue
		}
		x.prints[id], x.ids[hash] = append(x.prints[id], hash), append(x.ids[hash], id)
		tag := uint32(hash >> (64 - tagBits))
		x.lengths[tag] |= 1 << min(hash>>cipherBits&15, pieceBytes-minSecretBytes)
		x.tags[tag/64] |= 1 << (tag % 64)
	}
}

// Remove makes the index forget id.
func (x *Index) Remove(id uint64) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(id)
}

func (x *Index) remove(id uint64) {
	for _, hash := range x.prints[id] {
		x.ids[hash] = slices.DeleteFunc(x.ids[hash], func(other uint64) bool { return other == id })
		if len(x.ids[hash]) == 0 {
			delete(x.ids, hash)
		}
	}
	delete(x.prints, id)
	if len(x.prints) == 0 {
		x.tags = nil
	}
}

// Match finds the known secrets in text, in order: a short one whole, and any sixteen bytes of a
// longer one. It sees through base64, base32, hex and URL encoding, up to three deep.
func (x *Index) Match(text string) []Match {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if x.tags == nil {
		return nil
	}
	return merged(x.matchEncoded(text, maxEncodings))
}

// matchPlain finds the pieces that stand in text as they are.
func (x *Index) matchPlain(text string) (found []Match) {
	var scratch *[pieceBytes]byte
	for at, tags := 0, x.tags; at+minSecretBytes <= len(text); at++ {
		tag := x.tag(text[at:])
		if tags[tag/64]&(1<<(tag%64)) == 0 {
			continue
		}
		if scratch == nil {
			scratch = new([pieceBytes]byte)
		}
		for lengths := x.lengths[tag]; lengths != 0; lengths &= lengths - 1 {
			end := at + minSecretBytes + bits.TrailingZeros16(lengths)
			if end > len(text) {
				break
			}
			for _, id := range x.ids[x.print(text[at:end], scratch)] {
				found = extend(found, Match{id, at, end})
			}
		}
	}
	return found
}

// extend appends a match, or lengthens the last one if it is of the same secret and they touch.
func extend(found []Match, next Match) []Match {
	if n := len(found) - 1; n >= 0 && found[n].ID == next.ID && next.Start <= found[n].End {
		found[n].End = max(found[n].End, next.End)
		return found
	}
	return append(found, next)
}

func merged(found []Match) []Match {
	slices.SortFunc(found, func(a, b Match) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Start, b.Start)) })
	kept := found[:0]
	for _, match := range found {
		kept = extend(kept, match)
	}
	slices.SortStableFunc(kept, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return kept
}
