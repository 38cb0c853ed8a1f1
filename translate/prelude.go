package translate

import "pvsgo/translate/load"

// OpenPrelude returns an empty theory, in which only the prelude is visible.
func OpenPrelude() (*Spec, error) {
	loader := load.Default()
	theories, err := loader.Source("<prelude>", "prompt: THEORY BEGIN END prompt")
	if err != nil {
		return nil, err
	}
	return &Spec{Loader: loader, Theory: theories[0]}, nil
}
