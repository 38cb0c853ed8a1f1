package main

type mode uint8

const (
	off mode = iota
	idle
	editing
	infusing
	paused
	alarmed
)

type cause uint8

const (
	noAlarm cause = iota
	occlusion
	flatBattery
	doorAjar
	finished
)

// The settings, in the order in which they are edited.
const (
	rate = iota
	volume
	bolus
)

type device struct {
	now                                                    mode
	alarm                                                  cause
	clock, infused, bolusLeft, lockout, lastAlarm, idleFor int
	dose                                                   [3]int
	battery, pressure                                      int
	onMains, doorOpen, kinked, beeping                     bool
	cursor, display, backlight, mutedFor                   int
	keys, starts, boluses, refusals, alarms, delivered     int
}

func (d *device) sound(why cause) {
	d.now, d.alarm, d.lastAlarm, d.bolusLeft, d.beeping = alarmed, why, d.clock, 0, d.mutedFor == 0
	d.alarms++
}

func (d *device) infuse() {
	extra := min(d.bolusLeft, 5)
	d.bolusLeft -= extra
	if d.kinked {
		d.pressure += 40
	} else {
		d.pressure /= 2
		d.infused += d.dose[rate] + extra
		d.delivered += d.dose[rate] + extra
	}
	switch {
	case d.pressure > 300:
		d.sound(occlusion)
	case d.battery < 50:
		d.sound(flatBattery)
	case d.infused >= d.dose[volume]:
		d.sound(finished)
	}
}

func (d *device) elapse() {
	d.clock++
	d.idleFor++
	d.lockout, d.backlight, d.mutedFor = max(d.lockout-1, 0), max(d.backlight-1, 0), max(d.mutedFor-1, 0)
	if d.onMains {
		d.battery = min(d.battery+2, 1000)
	} else {
		d.battery = max(d.battery-3, 0)
	}
	if d.now == infusing {
		d.infuse()
	} else if d.now == editing && d.idleFor > 8 {
		d.now = idle
	}
}

func (d *device) power() {
	switch d.now {
	case off:
		d.now = idle
	case idle:
		d.now = off
	default:
		d.refusals++
	}
}

func (d *device) adjust(change int) {
	if d.now == editing {
		d.display = max(1, min(9999, d.display+change))
	} else {
		d.refusals++
	}
}

func (d *device) selectSetting() {
	switch {
	case d.now == idle:
		d.now, d.cursor, d.display = editing, rate, d.dose[rate]
	case d.now != editing:
		d.refusals++
	case d.cursor == bolus:
		d.dose[bolus], d.now = d.display, idle
	default:
		d.dose[d.cursor] = d.display
		d.cursor++
		d.display = d.dose[d.cursor]
	}
}

func (d *device) start() {
	if d.doorOpen || d.now != idle && d.now != paused {
		d.refusals++
		return
	}
	if d.now == idle {
		d.infused = 0
	}
	d.now = infusing
	d.starts++
}

func (d *device) stop() {
	if d.now == infusing {
		d.now, d.bolusLeft = paused, 0
	} else {
		d.now, d.alarm, d.beeping, d.pressure = idle, noAlarm, false, 0
	}
}

func (d *device) giveBolus() {
	if d.now == infusing && d.lockout == 0 {
		d.bolusLeft, d.lockout = d.dose[bolus], 20
		d.boluses++
	} else {
		d.refusals++
	}
}

// react takes the event that r, below 64, stands for.
func (d *device) react(r int) {
	switch {
	case r >= 28:
		d.elapse()
	case r == 0:
		d.power()
	case r == 2:
		if d.doorOpen = !d.doorOpen; d.now == infusing {
			d.sound(doorAjar)
		}
	case r == 3:
		d.onMains = !d.onMains
	case r == 4:
		d.kinked = !d.kinked
	case d.now != off:
		d.press(r)
	}
}

func (d *device) press(r int) {
	d.idleFor, d.backlight = 0, 30
	d.keys++
	switch {
	case r == 1:
		d.beeping, d.mutedFor = false, 120
	case r < 7:
		d.stop()
	case r < 10:
		d.giveBolus()
	case r < 14:
		d.adjust(10)
	case r < 18:
		d.adjust(-10)
	case r < 22:
		d.selectSetting()
	default:
		d.start()
	}
}

func pump(n int) int {
	d := device{dose: [3]int{20, 500, 15}, battery: 1000, onMains: true}
	for seed := n % (1 << 31); n > 0; n-- {
		d.react(seed >> 25)
		seed = (1103515245*seed + 12345) % (1 << 31)
	}
	sum := d.delivered + 3*d.keys + 5*d.starts + 7*d.boluses + 11*d.refusals + 13*d.alarms + d.lastAlarm + d.battery + d.backlight
	if d.beeping {
		sum++
	}
	if d.alarm != noAlarm {
		sum += 2
	}
	return sum
}
