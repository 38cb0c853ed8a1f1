package lower

// Check makes all that is lowered from now on test its predicate subtypes and measures as it runs.
func (l *Lowerer) Check() { l.checked = true }
