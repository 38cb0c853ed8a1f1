package main

import "testing"

func TestVerdicts(t *testing.T) { runScripts(t, "testdata/test") }
