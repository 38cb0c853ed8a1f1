package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"pvsgo/parser"
	"pvsgo/translate"
	"pvsgo/translate/load"
	"pvsgo/translate/passes"
	"pvsgo/translate/typed"
)

// batchSize is how many theories one go command takes.
const batchSize = 50

// A survey goes through one folder.
type survey struct {
	options
	counts
	loader *load.Loader
	module *module
}

func surveyFolder(folder string, o options) (*counts, error) {
	s := &survey{options: o, loader: load.Default()}
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	var theories []*typed.Theory
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".pvs" {
			theories = append(theories, s.check(path)...)
		}
		return err
	})
	if err != nil || s.last < compiling {
		return &s.counts, err
	}
	if s.module, err = newModule(); err != nil {
		return nil, err
	}
	defer s.module.remove()
	seen := map[*typed.Theory]bool{} // a file that PVS generated gives its datatype's theory again
	theories = slices.DeleteFunc(theories, func(t *typed.Theory) bool {
		defer func() { seen[t] = true }()
		return seen[t]
	})
	for batch := range slices.Chunk(theories, batchSize) {
		if err := s.compile(batch); err != nil {
			return nil, err
		}
		if s.last >= running {
			if err := s.run(batch); err != nil {
				return nil, err
			}
		}
	}
	return &s.counts, nil
}

// note reports the first line of a failure.
func (s *survey) note(at stage, subject string, failure any) {
	line, _, _ := strings.Cut(fmt.Sprint(failure), "\n")
	fmt.Fprintf(s.details, "%s: %s: %s\n", stageNames[at], subject, line)
}

func (s *survey) check(path string) []*typed.Theory {
	s.files++
	data, err := os.ReadFile(path)
	if err == nil {
		_, err = parser.ParseFile(path, data)
	}
	if err != nil {
		s.note(parsing, path, err)
		return nil
	}
	if s.parsed++; s.last < checking {
		return nil
	}
	theories, err := s.loader.File(path)
	if err != nil {
		s.note(checking, path, err)
		return nil
	}
	s.checked++
	return theories
}

// compile generates a package for each theory, as pvsgo gen does, and vets them.
func (s *survey) compile(theories []*typed.Theory) error {
	defer s.module.clear()
	generated := map[string]*typed.Theory{}
	for _, theory := range theories {
		spec := translate.Spec{Loader: s.loader, Theory: theory}
		if len(spec.Defined()) == 0 {
			continue
		}
		s.theories++
		err := guard(func() error {
			p, err := spec.Functions(nil, passes.Options{Mode: passes.Both, Native: true})
			if err != nil {
				return err
			}
			name, err := s.module.add(p, theory.Name)
			if err == nil {
				generated[name] = theory
			}
			return err
		})
		if err != nil {
			s.note(compiling, specOf(theory), err)
		}
	}
	findings, err := s.module.vet()
	for name, finding := range findings {
		s.note(compiling, specOf(generated[name]), finding)
	}
	s.compiled += len(generated) - len(findings)
	return err
}

func specOf(theory *typed.Theory) string { return theory.Pos.Filename() + "@" + theory.Name }

// guard makes an error of a crash of the compiler, so that the survey goes on.
func guard(work func() error) (err error) {
	defer func() {
		if crash := recover(); crash != nil {
			err = errors.New(strings.Join(strings.Fields(fmt.Sprintf("crash: %v %s", crash, debug.Stack())), " "))
		}
	}()
	return work()
}
