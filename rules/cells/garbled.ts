// Text that an earlier program decoded in the wrong encoding. A real name that is caught costs its row, so each
// pattern leaves out what some language really writes.

/** What Windows-1252 and Latin-1 show for the bytes 80 to BF, which follow a first byte in UTF-8. */
const TAIL = '[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
/** Those of them that do follow an accented letter: `CAFÉ®`, `« été »`, `Tomáš`. */
const INNOCENT = '[\\u00a0\\u00ad«»‹›…‘’“”–—®™°·ŠšŽž]';

const UTF8_AS_WESTERN = new RegExp(
  [
    // Latin letters: Ã© for é. After a capital, the first may be real: “IRMÃ”, PÅ…
    `(?<![A-ZÀ-Þ])[ÂÃÄÅ]${TAIL}`,
    `[ÂÃÄÅ](?!${INNOCENT})${TAIL}`,
    `[ÃÄÅ](?![’\\u00a0])${TAIL}[a-z]`,
    '[ÃÅ][“”‘–°·][A-Z]',
    'Æ[¡°]|È[™›]',
    // The second half of à is a no-break space, which is often trimmed.
    '[a-z]Ã(?: |$)',
    // Thai, kana, quotes and emoji show by their first two bytes, even if the rest are lost.
    'à[¸¹]|ã[‚ƒ]|â€|ðŸ',
    `á[º»]${TAIL}`,
    `[â-ï](?!${INNOCENT}{2})${TAIL}{2}`,
    // Two letters in a row of any other script.
    `(?:[Î-Û]${TAIL}|[à-ï]${TAIL}{2}){2}`,
  ].join('|'),
);

/** Each Thai letter becomes เธ or เน and a third sign, which may be invisible or lost. One alone is real: เอเธนส์. */
const UTF8_AS_THAI = /เ[ธน][\u0080-\u009f€]|(?:เธ[ก-ฟ\u00a0…‘’“”•–—]){2}|(?:เธ[ก-ฟ]?|เน){2}เธ/;

/** A word of signs from the upper half of Windows-1252, or more in a row than any Latin word has. */
const UPPER_WORD = /(?<![A-Za-z¡-ÿ])[¡-ÿ]{3,5}(?![A-Za-z¡-ÿ])|[¡-ÿ]{6,200}/g;
/**
 * Thai spelling in Windows-874's bytes: a vowel before, a consonant, then its vowel, tone mark and vowel after.
 * A first ญ has become a soft hyphen, which is trimmed, and leaves its vowel Ò behind.
 */
const THAI_SYLLABLES = /^Ò?(?:[à-ä]{0,2}[¡-ÃÅÇ-Î][ÑÔ-Ùçí]?[è-ì]?(?:ÒÐ?|[ÐÓ])?[Ïæ]?|Äå?)+$/;
/** `¼×½`, `ÉÉÉ` and `«À»` would spell Thai too. */
const NO_THAI_WORD = /^[¡-¿×]+$|^(.)\1+$|^[«»].{1,2}[«»]$/;

export function isGarbled(text: string): boolean {
  return UTF8_AS_THAI.test(text) || UTF8_AS_WESTERN.test(text) || isThaiAsWestern(text);
}

function isThaiAsWestern(text: string): boolean {
  return (
    text.match(UPPER_WORD)?.some((word) => THAI_SYLLABLES.test(word) && !NO_THAI_WORD.test(word)) ?? false
  );
}
