package typed

// HashActuals returns a number that is the same for equal lists of actuals.
// It reads only the structure of types, and expressions that are plain numerals.
func HashActuals(actuals []Actual) (hash uint32) {
	for _, a := range actuals {
		if a.Type != nil {
			hash = mix(hash, hashType(a.Type))
		} else if n, ok := a.Expr.(*Number); ok && n.Value.Num().IsInt64() {
			hash = mix(hash, uint32(n.Value.Num().Int64()))
		}
	}
	return hash
}

func hashType(t Type) uint32 {
	h := t.header()
	if h.hash != 0 {
		return h.hash
	}
	var hash uint32
	switch t := t.(type) {
	case *Named:
		hash = mix(uint32(t.Decl.Pos.Offset), HashActuals(t.Actuals))
	case *Subtype:
		hash = hashType(t.Super)
	case *RecordType:
		for _, f := range t.Fields {
			hash += hashType(f.Type) // in any order
		}
	default:
		SameShape(t, t, func(part, _ Type) bool {
			hash = mix(hash, hashType(part))
			return true
		})
	}
	h.hash = mix(hash, 1)
	return h.hash
}

func mix(hash, x uint32) uint32 {
	hash = (hash*31 + x + 1) * 0x9E3779B1
	return hash ^ hash>>15
}
