class_name LazziSession
extends Node
## One player's session. Add it to the tree, and await each command for its [LazziReply].

signal verdict(event: Dictionary)
signal sentence(text: String, event: Dictionary)
signal action(text: String, event: Dictionary)
signal suggested(move: String, offered: bool)
signal done(turn_id: String)

const Wire := preload("lazzi_wire.gd")

var id: String
## Set by [method start].
var player_token := ""

var _wire: Wire
var _path: String


## An online game's build gets a player's token, never the game's.
func _init(url := "", token := "", session_id := "") -> void:
	_wire = Wire.new(url, token)
	id = session_id if session_id else _new_id()
	_path = "/sessions/" + id.uri_encode()


## Begin the session, or resume it. Options: locale, seed, shared.
func start(options := {}) -> LazziReply:
	var body := _json({"id": id}.merged(options))
	var reply := await _wire.send(HTTPClient.METHOD_POST, "/sessions", body)
	player_token = reply.data.get("token", "")
	return reply


## Options: id, ambient, present.
func turn(npc: String, move := "talk", text := "", options := {}) -> LazziReply:
	return await _stream("turn", {"npc": npc, "move": move, "text": text}.merged(options))


## Word a verdict that the game decided. Options: id, text, lines, emotion, ambient, present.
func say(npc: String, outcome: String, intent := "", options := {}) -> LazziReply:
	return await _stream("say", {"npc": npc, "outcome": outcome, "intent": intent}.merged(options))


## Options: id, of.
func retell(options := {}) -> LazziReply:
	return await _stream("retell", options)


func approach(npc: String) -> LazziReply:
	return await _stream("approach", {"npc": npc})


## Options: present.
func fire_event(event_name: String, options := {}) -> LazziReply:
	return await _stream("event", {"name": event_name}.merged(options))


## Options: outcome, intent.
func draft(npc: String, move := "talk", text := "", options := {}) -> LazziReply:
	return await _do("draft", {"npc": npc, "move": move, "text": text}.merged(options))


func cancel(turn_id: String) -> LazziReply:
	return await _do("cancel", {"id": turn_id})


func heard(npc: String, line: String, text := "", options := {}) -> LazziReply:
	return await _do("heard", {"npc": npc, "line": line, "text": text}.merged(options))


## Any of gold, items, vars, stats, prices, name and gender. Numbers must be ints.
func set_values(values: Dictionary) -> LazziReply:
	return await _do("set", values)


func undo() -> LazziReply:
	return await _do("undo", {})


## Stop or take up the model's idle work.
func set_paused(paused: bool) -> LazziReply:
	return await _do("pause" if paused else "resume", {})


func state() -> LazziReply:
	return await _ask("/state")


func moves(npc: String) -> LazziReply:
	return await _ask("/moves?npc=" + npc.uri_encode())


## The reply's `bytes` are a WAV. Sentences count from 0, without the actions.
func audio(turn_id: String, number: int) -> LazziReply:
	return await _ask("/audio?id=%s&sentence=%d" % [turn_id.uri_encode(), number])


## The reply's `bytes` are the file.
func export_save() -> LazziReply:
	return await _ask("/save")


## Make this session from an exported file, in place of whatever it held.
func import_save(file: PackedByteArray) -> LazziReply:
	return await _wire.send(HTTPClient.METHOD_PUT, _path + "/save?replace=true", file)


func erase() -> LazziReply:
	return await _wire.send(HTTPClient.METHOD_DELETE, _path, PackedByteArray())


func _ask(what: String) -> LazziReply:
	return await _wire.send(HTTPClient.METHOD_GET, _path + what, PackedByteArray())


func _do(command: String, fields: Dictionary, on_event := Callable()) -> LazziReply:
	var body := _json(fields.merged({"id": _new_id()}))
	return await _wire.send(HTTPClient.METHOD_POST, _path + "/" + command, body, on_event)


func _stream(command: String, fields: Dictionary) -> LazziReply:
	return await _do(command, fields, _announce)


func _announce(event: Dictionary) -> void:
	match event["type"]:
		"verdict":
			verdict.emit(event)
		"sentence":
			sentence.emit(event["text"], event)
		"action":
			action.emit(event["text"], event)
		"suggest":
			suggested.emit(event["move"], event["offered"])
		"done":
			done.emit(str(event["id"]))


func _json(fields: Dictionary) -> PackedByteArray:
	return JSON.stringify(fields).to_utf8_buffer()


func _new_id() -> String:
	return Crypto.new().generate_random_bytes(12).hex_encode()
