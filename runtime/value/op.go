package value

var opNames = [...]string{
	NoOp: "none", OpSymbol: "symbol", OpVariable: "variable", OpField: "field", OpSum: "sum", OpAccess: "access",
	OpApply: "apply", OpCall: "call", OpProduct: "product", OpDiv: "/", OpFloorDiv: "floordiv", OpMod: "mod", OpPower: "^",
	OpFloor: "floor", OpNumerator: "numerator", OpDenominator: "denominator",
	OpBitAnd: "bitand", OpBitOr: "bitor", OpBitXor: "bitxor", OpIsInteger: "integer?",
	OpLess: "<", OpLessEq: "<=", OpEqual: "=", OpIs: "is", OpNot: "NOT", OpAnd: "AND", OpOr: "OR",
	OpForall: "FORALL", OpExists: "EXISTS", OpLambda: "LAMBDA", OpUpdate: "WITH", OpIf: "IF",
}

// String names the operator, as PVS does where it has one.
func (op Op) String() string { return opNames[op] }
