package main

import "math/bits"

const fifoDepth = 16

type ring[T any] struct {
	cells       [fifoDepth]T
	head, count int
}

func (q *ring[T]) push(x T) {
	q.cells[(q.head+q.count)%fifoDepth] = x
	q.count++
}

func (q *ring[T]) pop() T {
	x := q.cells[q.head]
	q.head, q.count = (q.head+1)%fifoDepth, q.count-1
	return x
}

type character struct {
	data                      uint8
	parityError, framingError bool
}

// The bits of the line and modem control registers.
const (
	parityOn, parityEven = 1 << 3, 1 << 4
	rtsOn, autoFlow      = 1 << 1, 1 << 5
)

type port struct {
	lcr, mcr                    uint8
	divisor, countdown, trigger int
	tx                          ring[uint8]
	frame                       [11]bool
	sent, frameLength           int
	rx                          ring[character]
	sampling, badParity         bool
	position                    int
	shift                       uint8
	overrun, cts, ctsChanged    bool
}

func (p *port) parityBit(b uint8) bool { return (bits.OnesCount8(b)&1 == 1) == (p.lcr&parityEven != 0) }

func (p *port) txd() bool { return p.frameLength == 0 || p.frame[p.sent] }

func (p *port) rts() bool { return p.mcr&rtsOn != 0 && (p.mcr&autoFlow == 0 || p.rx.count < p.trigger) }

func (p *port) tick(rxd, cts bool) {
	p.cts, p.ctsChanged = cts, p.ctsChanged || cts != p.cts
	if p.countdown > 0 {
		p.countdown--
		return
	}
	switch {
	case !p.sampling:
		if !rxd {
			p.sampling, p.position, p.shift, p.badParity = true, 0, 0, false
		}
	case p.position < 8:
		if rxd {
			p.shift |= 1 << p.position
		}
		p.position++
	case p.position == 8 && p.lcr&parityOn != 0:
		p.position, p.badParity = 9, rxd != p.parityBit(p.shift)
	case p.rx.count == fifoDepth:
		p.sampling, p.overrun = false, true
	default:
		p.sampling = false
		p.rx.push(character{p.shift, p.badParity, !rxd})
	}
	switch {
	case p.sent+1 < p.frameLength:
		p.sent++
	case p.tx.count == 0 || p.mcr&autoFlow != 0 && !p.cts:
		p.sent, p.frameLength = 0, 0
	default:
		b, n := p.tx.pop(), 9
		p.frame[0] = false
		for i := range 8 {
			p.frame[i+1] = b>>i&1 == 1
		}
		if p.lcr&parityOn != 0 {
			p.frame[n] = p.parityBit(b)
			n++
		}
		p.frame[n], p.sent, p.frameLength = true, 0, n+1
	}
	p.countdown = max(p.divisor-1, 0)
}

func uart(cycles int) (sum int) {
	p := &port{lcr: 0x1B, mcr: 0x22, divisor: 1, trigger: fifoDepth - 2}
	for n := cycles / 12; n > 0; n-- {
		if p.tx.count < fifoDepth {
			p.tx.push(uint8(n))
		}
		for range 12 {
			p.tick(p.txd(), p.rts())
		}
		if p.rx.count > 0 {
			sum += int(p.rx.pop().data)
		}
	}
	return sum
}
