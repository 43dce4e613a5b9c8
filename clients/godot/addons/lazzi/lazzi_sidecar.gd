class_name LazziSidecar
extends Node
## `lazzi serve` as a child process. It exits when this node leaves the tree, or the game dies.

var url := ""
var token := ""
## What could not load, and why.
var notices: Array = []

var _process_info: Dictionary = {}
var _log := PackedByteArray()


func _process(_delta: float) -> void:
	# A pipe that nobody reads fills up, and then stalls its writer.
	if _process_info:
		_log.append_array(_read("stderr"))
		_log = _log.slice(maxi(0, _log.size() - 4000))


func _exit_tree() -> void:
	stop()


## Ends once the model has loaded or failed. Returns why it did not start, or "".
func start(program: String, options := PackedStringArray()) -> String:
	stop()
	var arguments := PackedStringArray(["serve", "--sidecar"]) + options
	_process_info = OS.execute_with_pipe(program, arguments, false)
	var line := PackedByteArray()
	while _process_info and not line.has(10) and OS.is_process_running(_process_info["pid"]):
		line.append_array(_read("stdio"))
		await (Engine.get_main_loop() as SceneTree).process_frame
	if not line.has(10):
		_process(0.0)
		stop()
		return "The sidecar did not start. " + _log.get_string_from_utf8()
	var answer: Dictionary = JSON.parse_string(line.get_string_from_utf8())
	url = answer["url"]
	token = answer["token"]
	notices = answer["notices"]
	return ""


## A session on this sidecar, as a child of this node. Call its `start`.
func session(id := "") -> LazziSession:
	var made := LazziSession.new(url, token, id)
	add_child(made)
	return made


func stop() -> void:
	if _process_info:
		(_process_info["stdio"] as FileAccess).close()
		_process_info = {}


func _read(pipe: String) -> PackedByteArray:
	return (_process_info[pipe] as FileAccess).get_buffer(4096)
