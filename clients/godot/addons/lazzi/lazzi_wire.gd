extends RefCounted
## Requests and streams. Every command has an id, so sending one again is always safe.

const PAUSES: Array[float] = [0.1, 0.4, 1.5, 4.0]
const MAY_PASS: Array[int] = [0, 502, 503, 504]
const SILENCE_MS := 60000
const WAITING: Array[int] = [
	HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING
]

var _tree := Engine.get_main_loop() as SceneTree
var _url: RegExMatch
var _token: String


func _init(url: String, token: String) -> void:
	_url = RegEx.create_from_string("^(https?)://([^/:]+)(?::(\\d+))?(.*?)/?$").search(url)
	_token = token


## With `on_event` it is a stream, and each event comes once however often the connection drops.
func send(
	method: HTTPClient.Method, path: String, body: PackedByteArray, on_event := Callable()
) -> LazziReply:
	var reply := LazziReply.new()
	if _url == null:
		reply.error = "The URL must look like http://127.0.0.1:8347."
		return reply
	for attempt in PAUSES.size() + 1:
		await _try(method, path, body, reply, on_event)
		if reply.is_ok() or reply.status not in MAY_PASS or attempt == PAUSES.size():
			break
		await _tree.create_timer(PAUSES[attempt], true, false, true).timeout
	return reply


func _try(
	method: HTTPClient.Method,
	path: String,
	body: PackedByteArray,
	reply: LazziReply,
	on_event: Callable
) -> void:
	reply.begin()
	var http := HTTPClient.new()
	var tls: TLSOptions = TLSOptions.client() if _url.get_string(1) == "https" else null
	var port := _url.get_string(3).to_int() if _url.get_string(3) else -1
	http.connect_to_host(_url.get_string(2), port, tls)
	await _wait(http)
	if http.get_status() != HTTPClient.STATUS_CONNECTED:
		return
	var headers := PackedStringArray(
		["Authorization: Bearer " + _token, "Content-Type: application/json"]
	)
	if reply.last_id:
		headers.append("Last-Event-ID: " + reply.last_id)
	http.request_raw(method, _url.get_string(4) + path, headers, body)
	await _wait(http)
	if not http.has_response():
		return
	var status := http.get_response_code()
	var length := http.get_response_body_length()
	var streaming := status == 200 and not on_event.is_null()
	var deadline := Time.get_ticks_msec() + SILENCE_MS
	while http.get_status() == HTTPClient.STATUS_BODY and Time.get_ticks_msec() < deadline:
		var chunk := http.read_response_body_chunk()
		if chunk.is_empty():
			await _tree.process_frame
			http.poll()
			continue
		deadline = Time.get_ticks_msec() + SILENCE_MS
		reply.bytes.append_array(chunk)
		if streaming:
			reply.take_events(on_event)
	if not streaming and reply.bytes.size() >= length:
		reply.end(status)


func _wait(http: HTTPClient) -> void:
	var deadline := Time.get_ticks_msec() + SILENCE_MS
	while http.get_status() in WAITING and Time.get_ticks_msec() < deadline:
		http.poll()
		if http.get_status() in WAITING:
			await _tree.process_frame
