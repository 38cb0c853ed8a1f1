package main

import "testing"

func TestEachFaultCanBePlanted(t *testing.T) {
	if _, err := plant(); err != nil {
		t.Error(err)
	}
}
