BEGIN TRANSACTION;
CREATE TABLE lazzi_version (version_num TEXT);
INSERT INTO "lazzi_version" VALUES('0001');
CREATE TABLE records (
	save INTEGER NOT NULL,
	number INTEGER NOT NULL,
	body TEXT NOT NULL,
	hash TEXT NOT NULL,
	PRIMARY KEY (save, number),
	FOREIGN KEY(save) REFERENCES saves (id)
);
INSERT INTO "records" VALUES(1,0,'{"kind":"start","format":1,"seed":4,"world":"e5c5b18b16f7f943f143da4492d0a88ea9092df5c8caf0e94714b6c4fe4e9ab8"}','4606f9c96ed7d31a2986d0f8fed1c4874a170254dd07b6031efb9db36f8c2bfb');
INSERT INTO "records" VALUES(1,1,'{"kind":"set","changes":[{"thing":"gold","amount":4,"source":"world","target":"player"}],"world":"e5c5b18b16f7f943f143da4492d0a88ea9092df5c8caf0e94714b6c4fe4e9ab8"}','bc293e71c762ec14163f64e61c3b580aedb375552c707741479ee77172f6b6f6');
INSERT INTO "records" VALUES(1,2,'{"kind":"turn","id":"t1","npc":"ann","move":"buy_pen","outcome":"accept","rule":"ann.buy_pen.1","roll":null,"changes":[{"thing":"gold","amount":2,"source":"player","target":"ann"},{"thing":"pen","amount":1,"source":"ann","target":"player"}],"locale":"en","suggest":null,"offered":false,"world":"e5c5b18b16f7f943f143da4492d0a88ea9092df5c8caf0e94714b6c4fe4e9ab8","text":"5129d054bc5e8a508562d143011060da139905a7097e86c00954c7ed3dd1dbb9"}','0dcce7c3d65a91a6107211a129cdc6589688720d331fa36fd6fbaeb1e3db8f78');
INSERT INTO "records" VALUES(1,3,'{"kind":"sentence","id":"t1","source":"authored","text":"a13f6fde26bb9f782f81b4baf41a35fa64b2ec279b53a5df11b1360f6ebfe38c"}','0007898f3b50481b95fb8ba8d91366949b47f221e772300e0b61c0ecc36759c7');
INSERT INTO "records" VALUES(1,4,'{"kind":"done","id":"t1"}','860ca1164ae85e034fe7f22a0cdc0efb0c878c1d5b432a8785d14f48cdc94ffe');
INSERT INTO "records" VALUES(1,5,'{"kind":"turn","id":"t2","npc":"ann","move":"dice","outcome":"accept","rule":"ann.dice.1","roll":{"die":18,"total":18,"against":10},"changes":[{"key":"player.tries.ann.dice","value":1}],"locale":"en","suggest":null,"offered":false,"world":"e5c5b18b16f7f943f143da4492d0a88ea9092df5c8caf0e94714b6c4fe4e9ab8"}','a30689d7d0761ac0cbcddb438bece9158c1e6ec87f8924f2e11b057075ea2c98');
INSERT INTO "records" VALUES(1,6,'{"kind":"sentence","id":"t2","source":"authored","text":"7e87e14b312ea5130b7f468fe1c8aa82accf5a328786eaa1a68dfd2b899f97cd"}','64d95927fe867e177a37a2876610ed1fb2cc412be65714b7973790ba16a359da');
INSERT INTO "records" VALUES(1,7,'{"kind":"done","id":"t2"}','895406bd9c247ba05922ce785fb71c29693a0cae23836df6e17f1e5e87cdcf66');
INSERT INTO "records" VALUES(1,8,'{"kind":"event","name":"storm","changes":[{"key":"rain","value":true}],"world":"e5c5b18b16f7f943f143da4492d0a88ea9092df5c8caf0e94714b6c4fe4e9ab8"}','f8ef02bc53af4fddcc8af2c6adad96f584559004c3ea1c569e9ff7772db2c8e8');
INSERT INTO "records" VALUES(1,9,'{"kind":"set","changes":[{"thing":"gold","amount":6,"source":"player","target":"world"}],"world":"e5c5b18b16f7f943f143da4492d0a88ea9092df5c8caf0e94714b6c4fe4e9ab8"}','73fd17875be999c11f35d9422aedea702f1a5415d69de29c165315df3759ccaf');
INSERT INTO "records" VALUES(1,10,'{"kind":"undo","world":"e5c5b18b16f7f943f143da4492d0a88ea9092df5c8caf0e94714b6c4fe4e9ab8"}','a4e8d3e482a7d4928d638121bdc1286ce085d203f986b7016d4146b6feae7934');
CREATE TABLE reviews (
	id INTEGER NOT NULL,
	"key" TEXT NOT NULL,
	status TEXT NOT NULL,
	category TEXT NOT NULL,
	times INTEGER NOT NULL,
	body TEXT NOT NULL,
	PRIMARY KEY (id),
	UNIQUE ("key")
);
CREATE TABLE saves (
	id INTEGER NOT NULL,
	name TEXT NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (name)
);
INSERT INTO "saves" VALUES(1,'old');
CREATE TABLE texts (
	save INTEGER NOT NULL,
	number INTEGER NOT NULL,
	salt TEXT NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (save, number),
	FOREIGN KEY(save, number) REFERENCES records (save, number)
);
INSERT INTO "texts" VALUES(1,2,'f2df76946eae73ab81ae2eb3d3e4609d','Одну ручку.');
INSERT INTO "texts" VALUES(1,3,'083d2ea230a3818c4f1a89ea699e6641','Here you are.');
INSERT INTO "texts" VALUES(1,6,'77628278e63116f8375e7e107bc20916','So be it.');
CREATE TABLE worlds (
	version TEXT NOT NULL,
	source TEXT NOT NULL,
	PRIMARY KEY (version)
);
INSERT INTO "worlds" VALUES('e5c5b18b16f7f943f143da4492d0a88ea9092df5c8caf0e94714b6c4fe4e9ab8','{"player":{"gold":"5"},"variables":{"rain":"false"},"items":{"pen":"pen"},"events":{"storm":{"do":{"set":{"rain":"true"}}}},"characters":{"ann":{"sells":{"pen":"2"},"moves":{"buy_pen":{"outcomes":[{"accept":"Sell it.","lines":"Here you are."}]},"dice":{"roll":{"against":"10"},"outcomes":[{"when":"roll.passed","accept":"You lose."}]}}}}}');
COMMIT;
