extends RefCounted
## Gives a game input as events, since Input.action_press would never reach _input.


## Takes a play.Input. A name that is both an action and a key is the action.
static func give(input: Dictionary) -> void:
	var key: Dictionary = input["key"]
	var key_name: String = key["name"]
	var godot_name: String = key["godot"]
	var down: bool = input["down"]
	var event: InputEvent
	if key_name == "":
		var x: float = input["x"]
		var y: float = input["y"]
		event = _click(Vector2(x, y))
	elif InputMap.has_action(key_name):
		event = _action(key_name)
	else:
		event = _key(OS.find_keycode_from_string(godot_name))
	event.set("pressed", down)
	_send(event)


static func _send(event: InputEvent) -> void:
	var accumulated := Input.use_accumulated_input
	Input.use_accumulated_input = true  # or it would arrive before this frame has ended
	Input.parse_input_event(event)
	Input.use_accumulated_input = accumulated


# The action's own key also reaches code that reads the key, and other actions that share it.
static func _action(action: String) -> InputEvent:
	for bound in InputMap.action_get_events(action):
		var key := bound as InputEventKey
		if key and (key.keycode or key.physical_keycode):
			var event := _key(key.keycode if key.keycode else key.physical_keycode)
			event.shift_pressed = key.shift_pressed
			event.ctrl_pressed = key.ctrl_pressed
			event.alt_pressed = key.alt_pressed
			event.meta_pressed = key.meta_pressed
			event.location = key.location
			if event.is_action(action):
				return event
	var by_name := InputEventAction.new()
	by_name.action = action
	return by_name


static func _key(code: Key) -> InputEventKey:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.key_label = code
	return event


static func _click(at: Vector2) -> InputEventMouseButton:
	var motion := InputEventMouseMotion.new()
	motion.position = at
	motion.global_position = at
	_send(motion)
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = at
	event.global_position = at
	return event
