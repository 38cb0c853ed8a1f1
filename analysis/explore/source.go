package explore

import "pvsgo/analysis/link"

// KernelSource returns the packages under kernel, for a built program that imports some of them.
func KernelSource() link.Source { return link.Source{Dir: "analysis/explore", Files: kernelSource} }
