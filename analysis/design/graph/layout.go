package graph

import (
	"cmp"
	"math"
	"slices"
)

// The layout is layered. Each link goes down, and is cut at waypoints into hops between adjacent
// layers; the links of one exit share their waypoints. Sweeps then move each node towards its neighbours.

const (
	nodeGap     = 26
	waypointGap = 14
	layerGap    = 42
	sweeps      = 24
)

// layOut places the nodes from (0, 0), and replaces the links by their hops.
func (c *configuration) layOut() {
	for _, n := range c.nodes {
		n.measure()
	}
	c.assignLayers()
	c.cutLinks()
	layers := make([][]*node, c.result.layer+1)
	for _, n := range c.nodes {
		layers[n.layer] = append(layers[n.layer], n)
	}
	c.spread(layers)
	c.orderExits()

	left, right := math.Inf(1), math.Inf(-1)
	for _, n := range c.nodes {
		left, right = min(left, n.x), max(right, n.x+float64(n.width))
	}
	c.width = int(right - left)
	reach := make([]float64, len(layers)) // of the widest hop into each layer, which needs height to be followed
	for _, l := range c.links {
		reach[l.to.layer] = max(reach[l.to.layer], math.Abs(l.endX()-l.startX()))
	}
	for i, layer := range layers {
		if i > 0 && len(layers[i-1]) > 0 {
			c.height += layerGap + min(int(reach[i]/10), layerGap)
		}
		tallest := 0
		for _, n := range layer {
			tallest = max(tallest, n.height)
		}
		for _, n := range layer {
			if n.x, n.y = math.Round(n.x-left), c.height; n.shape == waypoint {
				n.height = tallest
			}
			n.floor = c.height + tallest
		}
		c.height += tallest
	}
}

func (c *configuration) assignLayers() {
	into, outOf := c.adjacent()
	done := map[*node]bool{}
	var order []*node
	var place func(*node)
	place = func(n *node) {
		if done[n] {
			return
		}
		if done[n] = true; n.shape != terminal || n == c.result {
			n.layer = 1
		}
		if n.guard != nil {
			place(n.guard)
			n.layer = n.guard.layer + 1
		}
		for _, l := range into[n] {
			place(l.from.node)
			n.layer = max(n.layer, l.from.node.layer+1)
		}
		order = append(order, n)
	}
	last := 1
	for _, n := range c.nodes {
		if place(n); n != c.result && n != c.repetition {
			last = max(last, n.layer+1)
		}
	}
	if c.result.layer = last; c.repetition != nil {
		c.repetition.layer = last
	}
	// A node with few inputs sinks to just above its first use.
	for _, n := range slices.Backward(order) {
		if uses := outOf[n]; n.layer > 0 && len(uses) > 0 && len(into[n]) <= 1 && n.shape != test {
			n.layer = slices.MinFunc(uses, func(a, b link) int { return a.to.layer - b.to.layer }).to.layer - 1
		}
	}
}

func (c *configuration) adjacent() (into, outOf map[*node][]link) {
	into, outOf = map[*node][]link{}, map[*node][]link{}
	for _, l := range c.links {
		into[l.to], outOf[l.from.node] = append(into[l.to], l), append(outOf[l.from.node], l)
	}
	return into, outOf
}

func (c *configuration) cutLinks() {
	type strand struct {
		exit
		linkKind
	}
	next := map[strand]*node{}
	var hops []link
	for _, l := range c.links {
		for l.from.node.layer+1 < l.to.layer {
			key := strand{l.from, l.kind}
			if next[key] == nil {
				next[key] = &node{layer: l.from.node.layer + 1}
				c.nodes, hops = append(c.nodes, next[key]), append(hops, link{l.kind, l.from, next[key], nil})
			}
			l.from = exit{node: next[key]}
		}
		hops = append(hops, l)
	}
	c.links = hops
}

// spread orders each layer and sets x. It keeps the sweep whose links are shortest.
func (c *configuration) spread(layers [][]*node) {
	into, outOf := c.adjacent()
	wish := map[*node]float64{}
	settle := func(layer []*node, above, below, reorder bool) {
		for _, n := range layer {
			var pull, count float64
			if above {
				for _, l := range into[n] {
					pull, count = pull+l.startX()-l.endX(), count+1
				}
			}
			if below {
				for _, l := range outOf[n] {
					pull, count = pull+l.endX()-l.startX(), count+1
				}
			}
			wish[n] = n.x + pull/max(count, 1)
		}
		if reorder && !slices.Contains(layer, c.result) {
			slices.SortStableFunc(layer, func(a, b *node) int {
				return cmp.Compare(wish[a]+float64(a.width)/2, wish[b]+float64(b.width)/2)
			})
		}
		pack(layer, wish)
	}
	for _, layer := range layers {
		pack(layer, wish)
	}
	best, shortest := make([]float64, len(c.nodes)), math.Inf(1)
	for sweep := range sweeps {
		for i := range layers {
			if sweep%2 == 0 {
				settle(layers[i], true, false, i > 0)
			} else {
				settle(layers[len(layers)-1-i], false, true, i < len(layers)-1) // the inputs keep their order
			}
		}
		for range 4 {
			for i, layer := range layers {
				settle(layer, true, true, i > 0)
			}
		}
		length := 0.0
		for _, l := range c.links {
			length += math.Abs(l.endX() - l.startX())
		}
		if length < shortest {
			shortest = length
			for i, n := range c.nodes {
				best[i] = n.x
			}
		}
	}
	for i, n := range c.nodes {
		n.x = best[i]
	}
	// Nothing has drawn an unused input along with the others.
	inputs := layers[0]
	anchor := slices.IndexFunc(inputs, func(n *node) bool { return outOf[n] != nil })
	for i := anchor - 1; i >= 0; i-- {
		inputs[i].x = inputs[i+1].x - float64(inputs[i].width+nodeGap)
	}
	for i := max(anchor+1, 1); i < len(inputs); i++ {
		if outOf[inputs[i]] == nil {
			inputs[i].x = inputs[i-1].x + float64(inputs[i-1].width+nodeGap)
		}
	}
}

// orderExits arranges the exits of each test as their targets lie, so that they do not cross.
func (c *configuration) orderExits() {
	signals := map[*node][]*link{}
	for i, l := range c.links {
		if l.kind == signal && l.from.node.shape == test {
			signals[l.from.node] = append(signals[l.from.node], &c.links[i])
		}
	}
	for n, links := range signals {
		slices.SortStableFunc(links, func(a, b *link) int { return cmp.Compare(a.endX(), b.endX()) })
		labels := slices.Clone(n.exits)
		for i, l := range links {
			n.exits[i], l.from.index = labels[l.from.index], i
		}
	}
}

// pack puts the nodes as near their wishes as their order and widths allow, by pooling those that collide.
func pack(layer []*node, wish map[*node]float64) {
	type pool struct{ sum, count float64 }
	var pools []pool
	offsets := make([]float64, len(layer))
	for i, n := range layer {
		if i > 0 {
			gap := nodeGap
			if n.shape == waypoint && layer[i-1].shape == waypoint {
				gap = waypointGap
			}
			offsets[i] = offsets[i-1] + float64(layer[i-1].width+gap)
		}
		p := pool{wish[n] - offsets[i], 1}
		for last := len(pools) - 1; last >= 0 && pools[last].sum/pools[last].count > p.sum/p.count; last-- {
			p, pools = pool{p.sum + pools[last].sum, p.count + pools[last].count}, pools[:last]
		}
		pools = append(pools, p)
	}
	i := 0
	for _, p := range pools {
		for range int(p.count) {
			layer[i].x = p.sum/p.count + offsets[i]
			i++
		}
	}
}

func (l link) startX() float64 {
	n := l.from.node
	return n.x + float64(n.width*(2*l.from.index+1))/float64(2*max(len(n.exits), 1))
}

func (l link) endX() float64 {
	if l.port == nil {
		return l.to.x + float64(l.to.width)/2
	}
	return l.to.x + float64(l.port.left+l.port.width/2)
}
