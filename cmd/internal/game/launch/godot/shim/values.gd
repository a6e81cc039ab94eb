extends RefCounted
## Chooses and reads the values that verify judges.
##
## With none named, they are the positions of physics bodies, of cameras, and of nodes that read
## input, since a player may be no body. Other nodes are mostly limbs and bobbing coins, which
## differ in correct games, so of those it tells only how fast each usually moves.

const Probe := preload("stepscope.gd")

## So many values are kept for the game's own, for cameras and for nodes that read input, which may
## come after a crowd.
const KEPT_AXES := 64
const MOST_SURVEYED := 500
const MOST_NAMED := 5

var _probe: Probe
var _paths: PackedStringArray
var _most_axes: int

var _names: Dictionary = {}  # of every node in the tree
var _arrivals: Dictionary = {}  # for each parent, how many children of each name have come
var _scene_names: Dictionary = {}  # of each scene's root, by its file

# Each of these holds where a node was at the last checkpoint, or null.
var _judged: Dictionary = {}
var _others: Dictionary = {}

var _admitted: Dictionary = {}  # names, which outlast their nodes
var _axes := 0
var _crowded := false
var _body_moved := false
var _camera_moved := false
var _reader_moved := false
var _players: Dictionary = {}  # whether each body that reads input has moved, by name
var _travel: Dictionary = {}  # the other nodes' moves between checkpoints, by name
var _passed_over: Dictionary = {}  # names of those that moved and may well be part of play


func _init(probe: Probe, paths: PackedStringArray, most_axes: int) -> void:
	_probe = probe
	_paths = paths
	_most_axes = most_axes


func arrive(node: Node) -> void:
	_names[node] = _name(node)
	if not (node is Node2D or node is Node3D) or node is PhysicalBone2D or node is PhysicalBone3D:
		return
	if _is_body(node) and _can_move(node) or _is_camera(node):
		_admit(node)
	elif not _is_in_body(node.get_parent()) and _reads_input(node):
		_admit(node)
	elif not _is_in_body(node.get_parent()):
		_others[node] = null


func leave(node: Node) -> void:
	for nodes: Dictionary in [_names, _arrivals, _judged, _others]:
		nodes.erase(node)


## Returns the "value" and "axis" lines for this moment.
func lines() -> PackedStringArray:
	var out := PackedStringArray()
	for path in _paths:
		var numbers := _probe.read(path)
		if _probe.watched.has(path):
			numbers = {path: _probe.watched[path]}
		for label: String in numbers:
			out.append(_line("value" if label == path else "axis", numbers[label], label))
	if not _paths.is_empty():
		return out
	for label: String in _probe.watched:
		out.append(_line("value", _probe.watched[label], label))
	for node: Node in _judged:
		if node.is_queued_for_deletion():
			continue
		var position: Variant = node.get("global_position")
		var label: String = _names[node] + ":global_position:"
		for axis in _axes_of(node):
			out.append(_line("axis", position[axis], label + "xyz"[axis]))
	return out


## Notes, at a checkpoint, which nodes have moved.
func look_around() -> void:
	for node: Node in _judged:
		if _advance(_judged, node, "global_position") > 0:
			_body_moved = _body_moved or _is_body(node)
			_camera_moved = _camera_moved or _is_camera(node)
			_reader_moved = _reader_moved or _reads_input(node)
			if _players.has(_names[node]):
				_players[_names[node]] = true
	for node: Node in _others:
		var distance := _advance(_others, node, "position")
		if distance > 0 and _has_path(node):
			var moves: Array = _travel.get_or_add(_names[node], [])
			moves.append(distance)
			if node.get_script() or node is Area2D or node is Area3D:
				_passed_over[_names[node]] = true


## Returns "candidate" lines for the positions and script variables that a path can name.
func candidates() -> PackedStringArray:
	var out := PackedStringArray()
	var nodes := _names.keys().filter(_has_path)
	var scripted := nodes.filter(func(node: Node) -> bool: return node.get_script() != null)
	var plain := nodes.filter(func(node: Node) -> bool: return node.get_script() == null)
	for node: Node in (scripted + plain).slice(0, MOST_SURVEYED):
		for property in _properties(node):
			var numbers := _probe.read(_names[node] + ":" + property)
			for label: String in numbers:
				out.append(_line("candidate", numbers[label], label))
	return out


## Returns the lines that end a run, on what the values may have missed.
func misgivings(had_input: bool) -> PackedStringArray:
	const ADVICE := " Get past any menu with --press or --click, or name values with --watch."
	var out := PackedStringArray()
	if _paths or _probe.watched or not (_body_moved or _camera_moved or _reader_moved):
		return out
	# A camera that moves with the player shows play. Alone, it may be a menu's.
	if not _body_moved and not (_camera_moved and _reader_moved):
		out.append("doubt No physics body moved, and what did may be only part of play." + ADVICE)
	elif had_input and _players and not true in _players.values():
		var player: String = _players.keys()[0]
		var text := "%s reads input but never moved, so play may not have begun." % player
		out.append("doubt " + text + ADVICE)
	if _crowded:
		out.append("note There are too many bodies, so only the first are judged.")
	if _passed_over:
		var names := ", ".join(PackedStringArray(_passed_over.keys().slice(0, MOST_NAMED)))
		if _passed_over.size() > MOST_NAMED:
			names += " and others"
		out.append("note Not bodies, and so not judged without --watch, though moving: %s." % names)
	# The median, since a node may wrap round, or stop sooner in one run than in another.
	for label: String in _travel:
		var moves: Array = _travel[label]
		moves.sort()
		out.append(_line("travel", moves[floori(moves.size() / 2.0)], label))
	return out


# A node's name is its path from the scene. Godot numbers a second "Mob" as "@RigidBody2D@12", by a
# count that differs between runs, so that one is named "Mob#2" by its order of arrival.
func _name(node: Node) -> String:
	var parent := node.get_parent()
	var own := String(node.name)
	if not _names.has(parent):
		return own
	if own.begins_with("@"):
		own = _scene_names.get(node.scene_file_path, node.get_class())
	elif node.scene_file_path != "" and not node.owner:
		_scene_names[node.scene_file_path] = own
	var counts: Dictionary = _arrivals.get_or_add(parent, {})
	counts[own] = counts.get(own, 0) + 1
	if counts[own] > 1:
		own += "#%d" % counts[own]
	return own if parent == node.get_tree().current_scene else _names[parent] + "/" + own


func _has_path(node: Node) -> bool:
	var label: String = _names[node]
	var ours := node == _probe or node.name == "StepscopePlayer"
	return not ours and not label.contains("#") and not node.name.begins_with("@")


func _properties(node: Node) -> PackedStringArray:
	var names := PackedStringArray(["position"] if node is Node2D or node is Node3D else [])
	var script: Script = node.get_script()
	if script:
		if node is Control:
			names.append("position")
		for property in script.get_script_property_list():
			if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
				names.append(str(property["name"]))
	return names


func _admit(node: Node) -> void:
	if not _admitted.has(_names[node]):
		var ordinary := _is_body(node) and not _reads_input(node)
		if _axes + _axes_of(node) > _most_axes - (KEPT_AXES if ordinary else 0):
			_crowded = true
			return
		_admitted[_names[node]] = true
		_axes += _axes_of(node)
	_judged[node] = null
	if _reads_input(node) and (_is_body(node) or not _players):
		_judged = {node: null}.merged(_judged)  # so that it heads the report
		if _is_body(node):
			_players.get_or_add(_names[node], false)


# Returns how far a node has moved since the last checkpoint.
func _advance(places: Dictionary, node: Node, property: String) -> float:
	var from: Variant = places[node]
	places[node] = node.get(property)
	return 0.0 if from == null else _space(places[node] - from).length()


func _space(vector: Variant) -> Vector3:
	return vector if vector is Vector3 else Vector3(vector[0], vector[1], 0)


func _line(verb: String, value: Variant, label: String) -> String:
	var number: float = value
	return "%s %s %s" % [verb, String.num_scientific(number), label.replace("\n", " ")]


func _axes_of(node: Node) -> int:
	return 2 if node is Node2D else 3


func _is_body(node: Node) -> bool:
	return node is PhysicsBody2D or node is PhysicsBody3D


func _is_camera(node: Node) -> bool:
	return node is Camera2D or node is Camera3D


func _is_in_body(node: Node) -> bool:
	return node != null and (_is_body(node) or _is_in_body(node.get_parent()))


# A level's walls would use up the values.
func _can_move(node: Node) -> bool:
	return node.get_script() != null or not node.get_class().begins_with("StaticBody")


func _reads_input(node: Node) -> bool:
	var script: Script = node.get_script()
	if script and script.source_code.contains("Input."):
		return true
	return script and (node.has_method("_input") or node.has_method("_unhandled_input"))
