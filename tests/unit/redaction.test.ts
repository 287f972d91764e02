import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_SECRETS, SecretBook } from "../../shared/secrets/book.ts";
import { placeholderOf } from "../../shared/secrets/placeholder.ts";
import { redactPromptWith, redactWith } from "../../shared/secrets/redact.ts";
import { withoutTypedPasswords } from "../../shared/secrets/typed-passwords.ts";
import { visibleLine, visibleText } from "../../shared/visible-text.ts";

const TOKEN = "k9Zq7Lw2Xv8Rb4Tn6Ym1pQ3s";
const HASH = "9d4e1b7a03c65f28e0b1d47a6c93f5e2807b4a1d";

function knowing(value: string) {
  const book = new SecretBook();
  const secret = book.add(value, "it");
  return {
    book,
    handle: placeholderOf(secret),
    as: (form) => placeholderOf(secret, form),
    hide: (data) => redactWith(book, data),
  };
}

describe("a known value", () => {
  test("becomes its handle in strings, keys and nested data", () => {
    const { hide, handle } = knowing(TOKEN);
    expect(hide({ [TOKEN]: [{ text: `x${TOKEN}y` }], count: 3 })).toEqual({
      [handle]: [{ text: `x${handle}y` }],
      count: 3,
    });
  });

  test.each([
    ["json", JSON.stringify('p"a\\ss wörd&<1').slice(1, -1)],
    ["url", encodeURIComponent('p"a\\ss wörd&<1')],
    ["form", "p%22a%5Css+w%C3%B6rd%26%3C1"],
    ["html", "p&quot;a\\ss wörd&amp;&lt;1"],
    ["hex", Buffer.from('p"a\\ss wörd&<1').toString("hex")],
    ["base64", Buffer.from('p"a\\ss wörd&<1').toString("base64")],
  ])("is found in its %s form, which is filled back exactly", (form, text) => {
    const { hide, as, book } = knowing('p"a\\ss wörd&<1');
    expect(hide(`(${text})`)).toBe(`(${as(form)})`);
    expect(book.fill(as(form))).toBe(text);
  });

  test.each([
    ["after a name", `user:${TOKEN}`],
    ["after a longer name", `agent:${TOKEN}@`],
    ["with a line break", `${TOKEN}\n`],
  ])("is found in the base64 of a longer text, %s", (_name, text) => {
    expect(
      knowing(TOKEN)
        .hide(btoa(text))
        .replace(/\{\{.*\}\}/, "").length,
    ).toBeLessThan(16);
  });

  test.each(["\n", "\r\n    ", "\u001b[0m", "**", "</b><i class='x'>"])("is found with %j inside it", (gap) => {
    const { hide, handle } = knowing(TOKEN);
    expect(hide(`(${TOKEN.slice(0, 5)}${gap}${TOKEN.slice(5, 15)}${gap}${TOKEN.slice(15)})`)).toBe(`(${handle})`);
  });

  test("is found when Markdown has escaped it, and stands for the plain value", () => {
    const { hide, handle } = knowing("tok_8f*Kq2_Zx91");
    expect(hide("see tok\\_8f\\*Kq2\\_Zx91.")).toBe(`see ${handle}.`);
  });

  test("is hidden when cut short at either end, and the piece cannot be written", () => {
    const { hide, as, book } = knowing(TOKEN);
    expect(hide(`a ${TOKEN.slice(0, 10)}… b`)).toBe(`a ${as("part")}… b`);
    expect(hide(`${TOKEN.slice(12)} b`)).toBe(`${as("part")} b`);
    expect(() => book.fill(as("part"))).toThrow(/only a piece/);
  });

  test("leaves alone another token that only starts the same", () => {
    const other = `${TOKEN.slice(0, 18)}ZZZZZZ`;
    expect(knowing(TOKEN).hide(`${other} `)).toBe(`${other} `);
  });

  test("of several lines is hidden line by line in a numbered listing", () => {
    const { hide } = knowing(`${TOKEN}\n${HASH}\n`);
    expect(hide(`  1\t${TOKEN}\n  2\t${HASH}`)).not.toMatch(/k9Zq|9d4e/);
  });

  test("is left in image data, which must arrive intact", () => {
    const image = { $image: { data: `AAAA${TOKEN}AAAA`, mime_type: "image/png" } };
    expect(knowing(TOKEN).hide(image)).toBe(image);
  });

  test("never survives, whatever stands around it, and redacting twice changes nothing", async () => {
    const secrets = fc.array(fc.stringMatching(/^[!-~]{6,30}7Q$/), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.property(secrets, fc.string(), (values, filler) => {
        const book = new SecretBook();
        for (const value of values) book.add(value, "s");
        const hidden = redactWith(book, filler + values.join(filler) + filler);
        for (const value of values) expect(hidden).not.toContain(value);
        expect(redactWith(book, hidden)).toBe(hidden);
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});

describe("a short or common password", () => {
  test.each(["admin", "password", "secret", "1234", "a"])("%s does not wreck ordinary output", (password) => {
    const text = 'The admin changed a password, a secret, for order 1234: link"admin"';
    expect(knowing(password).hide({ text, role: password })).toEqual({ text, role: password });
  });

  test("is still hidden where it is assigned or stands alone", () => {
    const { hide, handle } = knowing("admin");
    expect(hide("DB_PASS=admin\nuser: admin\npassword: admin")).toBe(
      `DB_PASS=${handle}\nuser: admin\npassword: ${handle}`,
    );
    expect(hide({ stdout: "admin\n" })).toEqual({ stdout: `${handle}\n` });
  });

  test("is not found inside its own handle", () => {
    const book = new SecretBook();
    const handle = placeholderOf(book.add("hunter2", "hunter2"));
    expect(redactWith(book, `${handle} hunter2 hunter22`)).toBe(`${handle} ${handle} hunter22`);
  });
});

describe("an undeclared value in text", () => {
  test.each([
    [`GITEA_TOKEN=${HASH}\r\n`, HASH],
    [`{"access_token": "${TOKEN}"}`, TOKEN],
    [`  api_key: ${TOKEN}`, TOKEN],
    [`https://example.com/hook?token=${TOKEN}&x=1`, TOKEN],
    [`Authorization: Bearer ${TOKEN}`, TOKEN],
    [`Access token was successfully created: ${HASH}\n`, HASH],
    [`Copy your token now. It won't be shown again:\n\n${HASH}`, HASH],
    [`Key      Value\ntoken    ${HASH}\n`, HASH],
    [`login --api-token ${HASH}`, HASH],
    [`401: invalid token ${HASH}.`, HASH],
    [`Set-Cookie: theme=dark; sid=${TOKEN}; Path=/`, TOKEN],
    [`<apiKey>${TOKEN}</apiKey>`, TOKEN],
    [`<meta name="csrf-token" content="${TOKEN}">`, TOKEN],
    [`https://${HASH}@git.example.com/app.git`, HASH],
    [`/callback?code=${TOKEN}&state=1`, TOKEN],
    ["db:\n  password: Tr0ub4dor&3\n", "Tr0ub4dor&3"],
    ["machine example.com login me password x7Kq2z9Lw", "x7Kq2z9Lw"],
    ["SECRET_KEY='dj-8!x$2k#q(9z'", "dj-8!x$2k#q(9z"],
    ["postgres://app:s3cr3t-pw@db/main", "s3cr3t-pw"],
    ['DB_PASSWORD="correct horse 9"', "correct horse 9"],
    [`remote ghp_${TOKEN}Ab3dEf6hIj9k here`, TOKEN],
    [`-----BEGIN PRIVATE KEY-----\n${TOKEN}${HASH}\n-----END PRIVATE KEY-----`, TOKEN],
  ])("is hidden in %j, and writes back exactly", (text, value) => {
    const book = new SecretBook();
    const hidden = redactWith(book, text);
    expect(hidden).not.toContain(value);
    expect(redactWith(book, hidden)).toBe(hidden);
    expect(book.fill(hidden)).toBe(text);
  });

  test.each([
    `commit ${HASH}\nAuthor: someone\n\n    Rotate the token`,
    `{"id": "550e8400-e29b-41d4-a716-446655440000", "sha": "${HASH}"}`,
    '"integrity": "sha512-Kq2Zx91Lw2Xv8Rb4Tn6Ym1pQ3sk9Zq7Lw2Xv8Rb4Tn6Ym1pQ3s=="',
    "const accessToken = await readAccessTokenFromKeychain2(); token: process.env.GITHUB_TOKEN_V2",
    "API_TOKEN=$CI_JOB_TOKEN_2\nPASSWORD=<your password 1>\nSECRET=changeme",
    `cacheKey: "${TOKEN}", nextPageToken: "${TOKEN}", public_key: ${TOKEN}`,
    'class="sk-circle-bounce-animation-wrapper"',
    "postgres://user:password@localhost/db",
    `Rotate the token ${HASH}\nFix the secret\n${HASH}`,
    `Token created with id: ${TOKEN}. Your key's fingerprint is ${HASH}`,
    `{"token_type": "bearer", "request": "${TOKEN}", "key": "${HASH}", "author": "${TOKEN}"}`,
    "password = hashV2x9(input); password: user.Pass2word3; SORT_KEY=created_at_v2",
    '{"session": "wt-FtLcNI/fix-x9Kq2Z/session500"}',
    'textbox"Password" e1a3c7f2 [required]',
    `Token file: /var/cache/${HASH}.json`,
    'A_SECRET="a1$(rm -r data)" make',
  ])("stays readable in %j", (text) => {
    expect(redactWith(new SecretBook(), text)).toBe(text);
  });

  test("is known by the key that it stands under", () => {
    expect(redactWith(new SecretBook(), { apiKey: TOKEN, commit: HASH })).toEqual({
      apiKey: expect.stringMatching(/^\{\{secret:apiKey:/),
      commit: HASH,
    });
  });

  test("is withheld, not shown, once a session holds all that it can", () => {
    const text = Array.from({ length: MAX_SECRETS + 1 }, (_, index) => `API_TOKEN=${index}x${TOKEN}${index}`).join(
      "\n",
    );
    expect(redactWith(new SecretBook(), text)).toMatch(/^\[withheld/);
  });
});

describe("a password in an agent's code", () => {
  test.each([
    `api.clear_and_type('textbox"Password"', "admin")`,
    `api.type_text(api.find({ role: "textbox", like: "new password" }), 'admin', { timeout_ms: 5 })`,
    'api.dom_fill("input[type=password]", `admin`',
    `api.transition("sign_in", { username: "me", password: "admin" })`,
    `const dbPassword = "admin"`,
  ])("is left out of the log of %s", (code) => {
    expect(withoutTypedPasswords(new SecretBook(), code)).toBe(code.replace("admin", "[password]"));
  });

  test("is left out wherever it is given, once a page has taken it as one", () => {
    const { book, handle } = knowing("it's");
    const code = `const word = 'it\\'s'; api.type_text("e7f3a1", "it's")`;
    expect(withoutTypedPasswords(book, code)).toBe(`const word = '${handle}'; api.type_text("e7f3a1", "${handle}")`);
  });

  test("does not take other text with it", () => {
    const code = `api.type_text('textbox"Password hint"', "pets"); api.click('link"Forgot password"'); bypass = "yes"`;
    expect(withoutTypedPasswords(new SecretBook(), code)).toBe(code);
  });
});

test("a handle that is unknown or was URL-encoded is an error", () => {
  const { book, handle } = knowing(TOKEN);
  expect(() => new SecretBook().fill(handle)).toThrow(/not a handle of this session/);
  expect(() => book.fill(encodeURIComponent(handle))).toThrow(/URL-encoded/);
  expect(book.fill(`$& ${handle}`)).toBe(`$& ${TOKEN}`);
});

test("a prompt hides secrets in a diff, but never any part of a command", () => {
  const command = 'A_SECRET="a1$(rm -r data)" make';
  const details = [
    { heading: "Command", format: "code", body: command },
    { heading: "Diff", format: "diff", body: `+KEY=${TOKEN}` },
  ];
  const shown = redactPromptWith(new SecretBook(), { kind: "bash", wants: "run", facts: [], details });
  expect(shown.details.map(({ body }) => body)).toEqual([command, expect.stringMatching(/^\+KEY=\{\{secret:/)]);
});

test("control and direction characters are made visible, and emoji are left whole", () => {
  expect(visibleText("a\u202eb\u001b[2K\u200b\r\n👩‍💻❤️")).toBe("a⟨U+202E⟩b⟨U+001B⟩[2K⟨U+200B⟩␍\n👩‍💻❤️");
  expect(visibleLine("one\ntwo")).toBe("one␊two");
});

test("a credential too long to keep is withheld, and the rest of its result is shown", () => {
  const result = redactWith(new SecretBook(), { signature: TOKEN.repeat(3000), user: "ada" });
  expect(result).toEqual({ signature: expect.stringContaining("withheld"), user: "ada" });
});
