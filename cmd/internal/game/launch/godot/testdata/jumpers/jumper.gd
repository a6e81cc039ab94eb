class_name Jumper
extends CharacterBody2D

enum Way {
	POLLED,
	BY_EVENT,
	LATCHED,
	PATROL,
	BY_CLOCK,
	# These depend on the frame rate.
	PER_FRAME,
	FRAME_GRAVITY,
	VARIABLE_STEP,
	CLEARED_PRESS,
	CONSTANT_LERP,
	CLAMPED,
}

const GRAVITY := 980.0
const JUMP_SPEED := 400.0
const RUN_SPEED := 200.0

var way := Way.POLLED
var previous := Vector2.ZERO

var _pressed := false


func _input(event: InputEvent) -> void:
	if way == Way.BY_EVENT and event.is_action_pressed("jump"):
		_pressed = true


func _physics_process(delta: float) -> void:
	previous = position
	match way:
		Way.POLLED:
			_pressed = Input.is_action_just_pressed("jump")
			_move(delta, delta)
		Way.BY_EVENT, Way.LATCHED, Way.CLEARED_PRESS:
			_move(delta, delta)
		Way.FRAME_GRAVITY:
			_move(delta, 0)
		Way.PATROL:
			position.x = pingpong(Engine.get_physics_frames() * delta * RUN_SPEED, 70)


func _process(delta: float) -> void:
	var just_pressed := Input.is_action_just_pressed("jump")
	if way == Way.CLEARED_PRESS:
		_pressed = just_pressed
	elif way != Way.BY_EVENT:
		_pressed = _pressed or just_pressed
	match way:
		Way.BY_CLOCK:
			position.x = 100 * sin(Time.get_ticks_msec() / 1000.0)
		Way.PER_FRAME:
			_move(1.0 / 60, 1.0 / 60)
		Way.FRAME_GRAVITY:
			velocity.y += GRAVITY / 60
		Way.VARIABLE_STEP:
			_move(delta, delta)
		Way.CONSTANT_LERP:
			position.x = lerpf(position.x, 300, 0.05)
		Way.CLAMPED:
			position.x += RUN_SPEED * minf(delta, 1.0 / 60)


func _move(delta: float, falling: float) -> void:
	if _pressed:
		velocity.y = -JUMP_SPEED
		_pressed = false
	velocity.x = RUN_SPEED * Input.get_action_strength("move_right")
	velocity.y += GRAVITY * falling
	position += velocity * delta
	if position.y > 0:
		position.y = 0
		velocity.y = 0
