// The messages of ../messages.py, for the type checker. No page loads this file.

/**
 * @typedef {{button: string, question: number, role: string, label: string, picture: string,
 *   marked: boolean}} PageKey
 * @typedef {{prompt: string, keys: PageKey[], guess: number | null, answer: string,
 *   wrong_guesses: string[]}} Page
 * @typedef {{seat: string, label: string, name: string, fill: string, ink: string,
 *   state: "free" | "played" | "locked" | "confided" | "taken"}} Colour
 * @typedef {{type: "Words", language: string, labels: Record<string, string>}} Words
 * @typedef {{type: "View", colours: Colour[], seat: string | null, may_move: boolean,
 *   page: Page | null}} View
 * @typedef {{type: "Ping", number: number}} Ping
 * @typedef {{type: "Goodbye", reason: "scan_again" | "full" | "elsewhere" | "connecting"}} Goodbye
 * @typedef {Words | View | Ping | Goodbye} ToPhone
 * @typedef {{type: "Hello", code: string, token: string}
 *   | {type: "Sit", seat: string, name: string}
 *   | {type: "Pong", number: number, at: number}
 *   | {type: "Tap", button: string, question: number, at: number}
 *   | {type: "Guess", text: string, question: number, at: number}} FromPhone
 */
export {};
