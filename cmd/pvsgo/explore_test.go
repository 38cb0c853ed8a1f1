package main

import "testing"

func TestExplore(t *testing.T) { runScripts(t, "testdata/explore") }
