@tool
class_name StepscopeHooks
## The clock and the random seeds, as the scripts in Stepscope's copy of a project see them.
## Under "stepsim verify" they repeat. At any other time each call is passed on to Godot.

## A game that reads the clock this often in one frame is waiting for it, so it then moves.
const SPIN_READS := 10_000
const SPIN_USEC := 10
## No game starts at tick 0, and some take 0 to mean "never".
const START_USEC := 1_000_000
const START_DATE := 1_700_000_000.0

static var driven := OS.has_environment("STEPSCOPE_SCRIPT")
static var base_seed := OS.get_environment("STEPSCOPE_SEED").to_int()
static var clock_was_read := false

static var _now := 0
static var _spun := 0
static var _reads := 0
static var _seeds := 0


static func set_time(usec: int) -> void:
	_now = usec
	_reads = 0


static func get_ticks_usec() -> int:
	if not driven:
		return Time.get_ticks_usec()
	clock_was_read = true
	_reads += 1
	if _reads > SPIN_READS:
		_spun += SPIN_USEC
	return START_USEC + _now + _spun


static func get_ticks_msec() -> int:
	@warning_ignore("integer_division")
	return get_ticks_usec() / 1000


static func get_unix_time_from_system() -> float:
	return START_DATE + get_ticks_usec() / 1e6 if driven else Time.get_unix_time_from_system()


static func randomize_global() -> void:
	if driven:
		seed(_next_seed())
	else:
		randomize()


static func randomize_object(object: Object) -> void:
	if driven and object is RandomNumberGenerator:
		object.set("seed", _next_seed())
	else:
		object.call("randomize")


static func new_generator() -> RandomNumberGenerator:
	var generator := RandomNumberGenerator.new()
	if driven:
		generator.seed = _next_seed()
	return generator


static func _next_seed() -> int:
	_seeds += 1
	return hash([base_seed, _seeds])
