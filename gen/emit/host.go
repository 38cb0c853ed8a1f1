package emit

import "pvsgo/translate/ir"

func (w *function) groundHost(s *ir.Stmt) expr { panic("host operation " + s.Text) }

func (w *function) generalHost(s *ir.Stmt) expr { panic("host operation " + s.Text) }
