package lower

// Bindable lets Go functions stand for the uninterpreted constants so far.
func (l *Lowerer) Bindable() {
	for d, instances := range l.instances {
		for _, inst := range instances {
			if s := inst.symbol; s != nil && isFree(d) {
				s.Bindable, s.Doc, s.Params = true, commentAbove(d.Pos), d.Written
			}
		}
	}
}
