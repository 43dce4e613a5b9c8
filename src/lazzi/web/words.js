// The page's own words. A language with no table here gets English.

const TABLES = {
  en: {
    play: "Play", studio: "Studio", settings: "Settings", games: "Games", game: "Game", language: "Language",
    newGame: "New game", now: "Now playing", save: "Save", close: "Close", enter: "Enter",
    token: "The game's token", tokenHint: "The server printed it when it started, or took it from LAZZI_TOKEN.",
    offline: "The server does not answer. Nothing is lost: reload the page once it is back.",
    model: "Model", modelHint: "A hub id, the path of a GGUF file, a server's URL ending in /v1, or none.",
    modelName: "Name on the server", key: "API key", kept: "unchanged", temperature: "Temperature", default: "default",
    persona: "Your persona", name: "Name", gender: "Gender", about: "What people know of you",
    unstated: "Unstated", male: "Male", female: "Female", neutral: "Neutral",
    here: "Who is here", story: "Story", log: "The story so far", moves: "Moves", earlier: "Earlier turns",
    whatDo: "What do you do?", sayTo: "Say something to {0}", send: "Send", stop: "Stop", agree: "Yes, do it",
    retell: "Retell", continue: "Continue", craft: "Craft", undo: "Undo", branch: "Branch", voice: "Voice",
    branchHint: "The story goes on in a copy. This one stays under Games.",
    craftWhat: "What do you make, and from what?", tooLong: "That is over {0} characters. Shorten it.",
    sheet: "Sheet", map: "Map", chronicle: "Chronicle", you: "You", pack: "Pack", wounds: "Wounds", people: "People",
    nothing: "Nothing.", dead: "dead", style: "Style", balance: "Tokens left:", paint: "Paint portraits",
    noChronicle: "Nothing has been written yet.", strike: "Strike out", addFact: "Add a fact", fact: "Fact",
    correct: "Correct the sheet", addItem: "Add an item", dropItem: "Remove an item", addWound: "Add a wound",
    cureWound: "Remove a wound", oneItem: "Add or remove one item at a time.", mapHint: "Choose a bright place to go there.",
    makeHero: "Make your hero", calling: "Calling", pointsLeft: "Points to spend: {0}", begin: "Begin",
    roll: "roll", against: "against {0} · {1}% chance", total: "with {0}", passed: "Success", failed: "Failure",
    verified: "✓ verified", forged: "✗ not the die that was promised",
    dayNumber: "Day {0}", night: "night", dawn: "dawn", day: "daytime", dusk: "dusk",
    travel: "→ {0}", wound: "Wound: {0}", cure: "Mended: {0}", kill: "Dead: {0}", meet: "Met {0}", max: "max {0}",
    learnt: "New in the chronicle",
    common: "common", uncommon: "uncommon", rare: "rare", epic: "epic", legendary: "legendary",
  },
  ru: {
    play: "Играть", studio: "Студия", settings: "Настройки", games: "Игры", game: "Игра", language: "Язык",
    newGame: "Новая игра", now: "Сейчас идёт", save: "Сохранить", close: "Закрыть", enter: "Войти",
    token: "Токен игры", tokenHint: "Сервер напечатал его при запуске или взял из LAZZI_TOKEN.",
    offline: "Сервер не отвечает. Ничего не потеряно: обновите страницу, когда он вернётся.",
    model: "Модель", modelHint: "Имя на хабе, путь к файлу GGUF, адрес сервера с /v1 на конце или none.",
    modelName: "Имя на сервере", key: "Ключ API", kept: "без изменений", temperature: "Температура", default: "обычная",
    persona: "Ваш персонаж", name: "Имя", gender: "Пол", about: "Что о вас знают",
    unstated: "Не указан", male: "Мужской", female: "Женский", neutral: "Нейтральный",
    here: "Кто здесь", story: "История", log: "Что было раньше", moves: "Ходы", earlier: "Более ранние ходы",
    whatDo: "Что ты делаешь?", sayTo: "{0} слушает", send: "Отправить", stop: "Стоп", agree: "Да, давай",
    retell: "Пересказать", continue: "Дальше", craft: "Смастерить", undo: "Отменить", branch: "Развилка", voice: "Голос",
    branchHint: "История пойдёт дальше в копии. Эта останется в разделе «Игры».",
    craftWhat: "Что и из чего ты мастеришь?", tooLong: "Здесь больше {0} знаков. Сократите.",
    sheet: "Герой", map: "Карта", chronicle: "Летопись", you: "Ты", pack: "Вещи", wounds: "Раны", people: "Люди",
    nothing: "Ничего.", dead: "нет в живых", style: "Стиль", balance: "Осталось токенов:", paint: "Написать портреты",
    noChronicle: "Пока ничего не записано.", strike: "Вычеркнуть", addFact: "Добавить факт", fact: "Факт",
    correct: "Исправить лист", addItem: "Добавить вещь", dropItem: "Убрать вещь", addWound: "Добавить рану",
    cureWound: "Убрать рану", oneItem: "Добавляйте или убирайте по одной вещи.", mapHint: "Выберите светлое место, чтобы пойти туда.",
    makeHero: "Создай героя", calling: "Призвание", pointsLeft: "Свободных очков: {0}", begin: "Начать",
    roll: "бросок", against: "против {0} · шанс {1}%", total: "итог {0}", passed: "Успех", failed: "Провал",
    verified: "✓ проверено", forged: "✗ не тот бросок, что был обещан",
    dayNumber: "День {0}", night: "ночь", dawn: "рассвет", day: "светло", dusk: "вечер",
    travel: "→ {0}", wound: "Рана: {0}", cure: "Зажило: {0}", kill: "Гибель: {0}", meet: "Встреча: {0}", max: "предел: {0}",
    learnt: "Новое в летописи",
    common: "обычное", uncommon: "необычное", rare: "редкое", epic: "эпическое", legendary: "легендарное",
  },
};
let language = "en";

export function speak(locale) {
  language = locale.slice(0, 2) in TABLES ? locale.slice(0, 2) : "en";
  document.documentElement.lang = locale;
}

/** Add a view's own words, as {en: {…}, ru: {…}}. */
export function learn(tables) {
  for (const [code, table] of Object.entries(tables)) Object.assign(TABLES[code], table);
}

export function t(key, ...values) {
  return (TABLES[language][key] ?? TABLES.en[key] ?? key).replace(/\{(\d)\}/g, (_, at) => values[at]);
}
