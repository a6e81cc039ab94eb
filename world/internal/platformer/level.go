package platformer

// The level, in canvas units. Y grows downwards.
const (
	levelWidth = 2400.0
	groundY    = 396.0
	startX     = 440.0
)

type point struct{ x, y float64 }

type span struct{ left, right float64 }

func (s span) holds(x, margin float64) bool { return x >= s.left-margin && x <= s.right+margin }

// A platform can be jumped through from below.
type platform struct {
	span
	y float64
}

// One jump clears about 95 units, and two about 190.
var platforms = [...]platform{
	{span{190, 310}, 320}, {span{330, 440}, 244}, {span{520, 620}, 320}, {span{500, 600}, 168},
	{span{760, 880}, 200}, {span{930, 1020}, 320}, {span{1090, 1170}, 270}, {span{1240, 1330}, 320},
	{span{1160, 1260}, 130}, {span{1400, 1500}, 236}, {span{1600, 1680}, 320}, {span{1760, 1830}, 256},
	{span{1910, 1980}, 196}, {span{2060, 2130}, 290}, {span{2090, 2190}, 130}, {span{2210, 2300}, 220},
}

var lava = [...]span{{1000, 1260}, {1660, 2080}}

// Each spinner is a bar that turns about its middle.
var spinners = [...]point{{730, 338}, {1310, 208}, {1540, 338}, {2030, 120}}

const (
	spinnerReach = 52.0
	spinnerWidth = 10.0
	spinRate     = 2.2 // radians a second
)

// The two ends of the teleporter. Each sets the player down on its inner side.
var gates = [...]struct{ x, exit float64 }{{90, 140}, {2310, 2260}}

const gateHeight = 64.0

// Where coins may appear. The first few hold them at the start.
var coinSpots = [...]point{
	{570, 292}, {385, 216}, {250, 292}, {550, 140}, {820, 172}, {1130, 242}, {1450, 208}, {1795, 228}, {2140, 102},
	{730, 236}, {850, 368}, {975, 292}, {1210, 102}, {1285, 292}, {1420, 368}, {1640, 292}, {1945, 168},
	{1870, 320}, {2095, 262}, {2255, 192}, {180, 170}, {1020, 130}, {1620, 140}, {2180, 368},
}
