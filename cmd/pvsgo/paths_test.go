package main

import "testing"

func TestPaths(t *testing.T) { runScripts(t, "testdata/paths") }
