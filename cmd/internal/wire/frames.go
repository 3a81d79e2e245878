package wire

import (
	"errors"
	"syscall"
)

const (
	numberSize = 8
	// smallMessage is the size up to which a message is copied, to leave in one piece.
	smallMessage = 64 << 10
	// firstRead holds all of a usual message.
	firstRead = 2 << 10
	// maxField keeps a garbled length from exhausting the memory.
	maxField = 1 << 30
)

func appendNumber(to []byte, number int) []byte {
	for i := range numberSize {
		to = append(to, byte(number>>(8*i)))
	}
	return to
}

// send writes the head, and then each field after its length.
func (c *Conn) send(head []byte, fields ...[]byte) error {
	message := append(make([]byte, 0, firstRead), head...)
	for _, field := range fields {
		message = appendNumber(message, len(field))
		if len(field) > smallMessage {
			if err := WriteAll(c.out, message); err != nil {
				return fault(err)
			}
			if err := WriteAll(c.out, field); err != nil {
				return fault(err)
			}
			message = message[:0]
		} else {
			message = append(message, field...)
		}
	}
	return fault(WriteAll(c.out, message))
}

func (c *Conn) receive(count int) ([][]byte, error) {
	fields := make([][]byte, count)
	for i := range fields {
		digits, err := c.take(numberSize)
		if err != nil {
			return nil, err
		}
		length := 0
		for place, digit := range digits {
			length |= int(digit) << (8 * place)
		}
		if length < 0 || length > maxField {
			return nil, ErrCutOff
		}
		if fields[i], err = c.take(length); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

func (c *Conn) take(length int) ([]byte, error) {
	if cap(c.unread) < length {
		c.unread = append(make([]byte, 0, max(length, firstRead)), c.unread...)
	}
	for len(c.unread) < length {
		n, err := read(c.descriptor, c.unread[len(c.unread):cap(c.unread)])
		if err != nil {
			return nil, fault(err)
		}
		if n == 0 {
			return nil, ErrCutOff
		}
		c.unread = c.unread[:len(c.unread)+n]
	}
	taken := c.unread[:length:length]
	c.unread = c.unread[length:]
	return taken, nil
}

func fault(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, syscall.EAGAIN):
		return ErrTimeout
	}
	return ErrCutOff
}

// Interrupted reports whether a system call only has to be made again.
func Interrupted(err error) bool { return errors.Is(err, syscall.EINTR) }

func read(descriptor int, into []byte) (int, error) {
	for {
		if n, err := syscall.Read(descriptor, into); !Interrupted(err) {
			return n, err
		}
	}
}

// ReadPayload reads a descriptor to its end, or to [MaxPayload].
func ReadPayload(descriptor int) ([]byte, error) {
	payload := make([]byte, 0, firstRead)
	for len(payload) < MaxPayload {
		if len(payload) == cap(payload) {
			payload = append(make([]byte, 0, min(max(8*len(payload), smallMessage), MaxPayload)), payload...)
		}
		n, err := read(descriptor, payload[len(payload):cap(payload)])
		if errors.Is(err, syscall.EAGAIN) {
			// An agent may hand over a pipe that does not block.
			n, err = 0, syscall.SetNonblock(descriptor, false)
		} else if err == nil && n == 0 {
			break
		}
		if err != nil {
			return nil, err
		}
		payload = payload[:len(payload)+n]
	}
	return payload, nil
}

// WriteAll writes all of the bytes to a descriptor.
func WriteAll(descriptor int, data []byte) error {
	for len(data) > 0 {
		n, err := syscall.Write(descriptor, data)
		if err != nil && !Interrupted(err) {
			return err
		}
		data = data[max(n, 0):]
	}
	return nil
}
