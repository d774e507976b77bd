# How standing instructions are worded. The entries of the first five lists are regular expressions.

# They make an instruction last beyond the present task.
lasting:
  - going forward
  - moving forward
  - from (?:now|here|today|this point) on(?:wards?| out)?
  - henceforth
  - 'in (?:the |all )?future(?: (?:sessions|conversations|chats|replies|answers))?'
  - for (?:the future|future reference)
  - at all times
  - by default
  - every time(?=\W*$)
  - ever again
  - (?<=, )ever(?=\W*$)

# They call the rest of the sentence a rule or, standing alone, the sentence before.
declaring:
  - '(?:and )?(?:that|this|it)(?:''s| is) (?:a|the|an|my|our) (?:\w+ ){0,2}rule(?=(?: now| here)?\W*$)'
  - (?:make|consider|treat|remember|save) (?:that|this|it) (?:as )?a (?:\w+ )?rule
  - '^(?:(?:a |one |another )?(?:new|standing|house|ground|hard|golden|important|team|project) )?rule(?: \#?\d+)?\s*:'
  - '^standing instructions?\s*:'

# They may come before the verb of an instruction.
leading:
  - (?:please|pls|kindly|just|also|and|but|so|oh|ok|okay|hey|now|actually|btw|by the way|note|important|instead)
  - '(?:thanks|no(?=,)|great(?=,)|one more thing|remember(?: that)?(?=:|,| always| never| you)|reminder)'
  - (?:can|could|would|will) you
  - 'i(?: want| need| would like|''d like| expect) you to'
  - (?:you|we) (?:should|must|need to|have to|are to)
  - (?:make sure|be sure|remember) (?:to|you|that you)
  - let's

# They keep an instruction to the present task.
passing:
  - for now
  - this (?:time|once)
  - (?:for|in|during) this (?:one|session|chat|conversation|task|message|reply|answer)
  - (?:today|tonight)(?! on)

# They lift a rule, which the rest of the sentence names.
lifting:
  - (?:you )?no longer (?:need|have) to
  - (?:you )?(?:don't|do not) (?:need|have) to(?=.*\bany ?more\b)
  - you can stop
  - (?:forget|drop|scrap|ignore|cancel|remove) (?:the|that|my|our) rule (?:about|on|to|that)
  - (?:forget|drop|scrap|ignore|cancel|remove) (?:the|that|my|our)(?=.* rule\W*$)

# After "always" or "never", these begin a remark about the speaker, or a saying.
remarking: [
  mind, love, like, enjoy, want, wish, feel, seem, know, think, hope, wonder, appreciate, have, hurt, fail, cease,
  fear, saw, found, felt, will, can, welcome, fun, good, cool, better, best, busy, ready, right, wrong, up, down,
  out, off, back, still, even, well, time, room, get a, get to, get tired, get stuck, get lost, give up, say never,
  stop believing, stop dreaming, stop learning, be there, be yourself, believe in, forget how, forget where,
  read that, read it,
]

# Verbs that the dictionary lacks.
jargon: [
  refactor, rebase, lint, cc, bcc, ping, dm, email, text, hardcode, deploy, debug, redact, sanitize, sanitise,
  anonymize, anonymise, capitalise, memoize, parameterize, typecheck, grep, ssh, sudo, git, npm, pip, autosave,
  downgrade, uninstall, unstage, revert, dedupe, deduplicate, prefix, suffix, inline, lowercase, uppercase,
]

# Verbs that say nothing of a rule's topic, or that stand for one another.
light: [use, using, prefer, write, answer, reply, respond, speak, talk, give, keep, make, put, stick, switch,
  show, response, unit, rule, anymore, ever, again, instead, stop, avoid, always, never, dont, thing, please]

# Choices that shut each other out: a rule for one replaces a like rule for another.
choices:
  - [english, french, german, spanish, italian, portuguese, dutch, polish, russian, ukrainian, swedish, turkish,
     arabic, hebrew, hindi, chinese, mandarin, japanese, korean]
  - [british, american]
  - [tabs, spaces]
  - [metric, imperial]
  - [celsius, fahrenheit]
  - [kilometres, kilometers, miles]
  - [euros, dollars, pounds]
  - [short, brief, concise, terse, long, detailed, verbose]
  - [formal, informal, casual]
  - [single, double]
  - [npm, pnpm, yarn, bun]
  - [pip, uv, poetry, conda, pipenv]
  - [pytest, unittest]
  - [jest, vitest, mocha]
  - [javascript, typescript]
  - [camelcase, snake, kebab]
