package main

import "testing"

func TestCost(t *testing.T) { runScripts(t, "testdata/cost") }
