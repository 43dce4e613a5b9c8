class_name LazziReply
extends RefCounted
## What a command came to.

## Empty if it worked.
var error := ""
## HTTP's, or 0 if the server could not be reached.
var status := 0
## The answer. For a stream it is the first event, which for a turn is the verdict.
var data: Dictionary = {}
## The body of an answer that is no stream, such as a WAV or a save file.
var bytes := PackedByteArray()
var last_id := ""

var _unfinished: Dictionary = {}


func is_ok() -> bool:
	return error.is_empty()


func begin() -> void:
	error = "The server cannot be reached."
	status = 0
	bytes = PackedByteArray()


func end(code: int) -> void:
	status = code
	# Neither a WAV nor a proxy's error page is JSON.
	if not bytes.is_empty() and bytes[0] == "{".unicode_at(0):
		var parsed: Variant = JSON.parse_string(bytes.get_string_from_utf8())
		if parsed is Dictionary:
			data = parsed
	error = "" if code == 200 else str(data.get("message", "The server answered %d." % code))


## Hand over the whole events that have come. They are cut as bytes, so no letter is split.
func take_events(on_event: Callable) -> void:
	var at := bytes.find(10)
	while at != -1 and at + 1 < bytes.size():
		if bytes[at + 1] != 10:
			at = bytes.find(10, at + 1)
			continue
		var frame := bytes.slice(0, at).get_string_from_utf8()
		bytes = bytes.slice(at + 2)
		_take(frame, on_event)
		at = bytes.find(10)


func _take(frame: String, on_event: Callable) -> void:
	var event: Dictionary = {}
	for line in frame.split("\n"):
		if line.begins_with("data: "):
			event = JSON.parse_string(line.substr(6))
		elif line.begins_with("id: "):
			last_id = line.substr(4)
	if event.is_empty():
		return
	if event["type"] == "error":
		error = event["message"]
		status = 503
		return
	if data.is_empty() or data["type"] == "error":
		data = event
	for bark: String in event.get("barks", []):
		_unfinished[bark] = true
	if event["type"] == "verdict":
		_unfinished[event["id"]] = true
	elif event["type"] == "done":
		_unfinished.erase(event["id"])
	if _unfinished.is_empty():
		error = ""
		status = 200
	on_event.call(event)
