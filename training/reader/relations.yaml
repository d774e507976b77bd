# Wordings for generated.py. S is the subject, O the object, and X the object that O replaces.
# [a/b] agrees with S, and <a/b> with O: the first form is for a name, and the second for "I".
# `noun` names the object by its subject, and `owner` the subject by its object.
- {subject: person, object: place, sole: true,
   say: ["S [lives/live] in O", "S [is/am] based in O", "S's home is in O", "S [has/have] a flat in O", "O is where S [lives/live]"],
   change: ["S moved to O", "S [has/have] moved from X to O", "S [lives/live] in O now", "S relocated to O"],
   end: ["S no longer [lives/live] in O", "S moved out of O", "S moved away, I don't know where to"], deny: ["S [doesn't/don't] live in O"],
   ask: ["Where [does/do] S live", "Which city [is/am] S living in", "Where is S's home"], back: ["Who lives in O", "Who is based in O"],
   check: ["[Does/Do] S live in O", "[Is/Am] S still living in O"], past: ["Where did S live before", "Where did S use to live"],
   noun: ["the city where S [lives/live]"], owner: ["the person who lives in O"]}
- {subject: person, object: organisation, sole: true,
   say: ["S [works/work] at O", "S [works/work] for O", "S [is/am] employed by O", "O employs S", "S's employer is O", "S [is/am] an engineer at O"],
   change: ["S joined O", "S left X for O", "S now [works/work] at O", "S started a new job at O", "O hired S"],
   end: ["S left O", "S retired", "S quit O", "S no longer [works/work] at O", "S was laid off", "S resigned", "S changed jobs, not sure where to"], deny: ["S [doesn't/don't] work at O"],
   ask: ["Where [does/do] S work", "Who employs S", "Which company [does/do] S work for", "Who is S's employer"],
   back: ["Who works at O", "Who does O employ"], check: ["[Does/Do] S work at O", "[Is/Am] S still at O"], count: ["How many people work at O"],
   past: ["Where did S work before", "Who was S's previous employer"], noun: ["S's employer", "S's company", "the firm that S [works/work] for"]}
- {subject: person, object: person, sole: true,
   say: ["S [reports/report] to O", "O <manages/manage> S", "O <is/am> S's manager", "S's boss is O", "S [is/am] managed by O", "S [works/work] under O"],
   change: ["S now [reports/report] to O", "O <is/am> S's new manager", "O replaced X as S's manager"],
   end: ["S no longer [reports/report] to O", "O stopped managing S", "S got a new manager, whose name I forget"], deny: ["S [does/do] not report to O", "O <doesn't/don't> manage S"],
   ask: ["Who [does/do] S report to", "Who manages S", "Who is S's manager", "Who's S's boss"],
   back: ["Who reports to O", "Who <does/do> O manage", "Who is managed by O", "Who are O's reports", "Whose manager <is/am> O"],
   check: ["[Does/Do] S report to O", "<Is/Am> O S's manager", "<Does/Do> O manage S"], count: ["How many people report to O"],
   past: ["Who was S's manager before", "Who did S use to report to"], noun: ["S's manager", "S's boss"]}
- {subject: person, object: job, sole: true,
   say: ["S [is/am] a O", "S [works/work] as a O", "S [earns/earn] a living as a O"], change: ["S retrained as a O", "S [is/am] a O now"],
   end: ["S gave up being a O"], deny: ["S [is/am] not a O"], ask: ["What [does/do] S do", "What is S's job", "What [does/do] S do for a living"],
   back: ["Who is a O", "Who works as a O"], check: ["[Is/Am] S a O"], past: ["What did S do before"], owner: ["the O"]}
- {subject: person, object: food,
   say: ["S [is/am] allergic to O", "S [has/have] an allergy to O", "S [is/am] also allergic to O"],
   end: ["S outgrew the allergy to O", "S [is/am] no longer allergic to O"], deny: ["S [is/am] not allergic to O"],
   ask: ["What [is/am] S allergic to", "What allergies [does/do] S have"], back: ["Who is allergic to O"], check: ["[Is/Am] S allergic to O"],
   count: ["How many allergies [does/do] S have"]}
- {subject: person, object: food,
   say: ["S [likes/like] O", "S [loves/love] O", "S [is/am] fond of O"], end: ["S [has/have] gone off O", "S [hates/hate] O now"],
   deny: ["S [doesn't/don't] like O", "S can't stand O"], ask: ["What [does/do] S like", "Which foods [does/do] S enjoy"], back: ["Who likes O"],
   check: ["[Does/Do] S like O"]}
- {subject: person, object: language,
   say: ["S [speaks/speak] O", "S [is/am] fluent in O", "S also [speaks/speak] O"], deny: ["S [doesn't/don't] speak O"],
   ask: ["What languages [does/do] S speak"], back: ["Who speaks O"], check: ["[Does/Do] S speak O"], count: ["How many languages [does/do] S speak"]}
- {subject: project, object: product,
   say: ["S uses O", "S depends on O", "S also uses O", "O is used by S", "S relies on O"], end: ["S no longer uses O", "S dropped O", "We removed O from S"],
   deny: ["S does not use O"], ask: ["What does S use", "What does S depend on"], back: ["What uses O", "Which projects depend on O"],
   check: ["Does S use O", "Does S still depend on O"], count: ["How many things does S use", "How many projects use O"]}
- {subject: project, object: person, sole: true,
   say: ["O <leads/lead> S", "S is led by O", "O <is/am> in charge of S", "O <runs/run> S", "S's lead is O"],
   change: ["O took over S from X", "O <leads/lead> S now", "X handed S over to O"], end: ["O stepped down from leading S", "O no longer <runs/run> S"],
   deny: ["O <doesn't/don't> lead S"], ask: ["Who leads S", "Who is in charge of S", "Who runs S"], back: ["What <does/do> O lead", "Which project <does/do> O run"],
   check: ["<Does/Do> O lead S"], past: ["Who led S before", "Who used to run S"], noun: ["the lead of S", "the person who runs S"], owner: ["the project that O <leads/lead>", "O's project"]}
- {subject: organisation, object: place, sole: true,
   say: ["S is based in O", "S has its headquarters in O", "S is located in O", "S is in O"], change: ["S moved its headquarters to O", "S is now based in O"],
   ask: ["Where is S based", "Where is S", "In which city is the headquarters of S"], back: ["Which company is based in O"], check: ["Is S based in O"],
   past: ["Where was S based before"], noun: ["the city where S is based"]}
- {subject: organisation, object: person, sole: true,
   say: ["S was founded by O", "O founded S", "O <is/am> the founder of S"], deny: ["O did not found S"], ask: ["Who founded S", "Who started S"],
   back: ["What did O found"], check: ["Did O found S"], noun: ["the founder of S", "S's founder"], owner: ["the company that O founded"]}
- {subject: organisation, object: organisation, sole: true,
   say: ["S is owned by O", "O owns S", "S is a subsidiary of O", "S is part of O"], change: ["O bought S", "X sold S to O"],
   ask: ["Who owns S", "What is the parent company of S"], back: ["What does O own"], check: ["Does O own S"], past: ["Who owned S before"], noun: ["the owner of S", "S's parent company"]}
- {subject: person, object: place, sole: true,
   say: ["S was born in O", "S's birthplace is O"], ask: ["Where was S born", "What is S's birthplace"], back: ["Who was born in O"], check: ["Was S born in O"], noun: ["S's birthplace"]}
- {subject: person, object: person,
   say: ["O <is/am> S's child", "S [has/have] a son called O", "S's daughter is O", "S [is/am] O's mother", "O's father is S"],
   ask: ["Who are S's children", "Whose parent [is/am] S"], back: ["Who are O's parents", "Whose child <is/am> O"], check: ["[Is/Am] S O's parent"], count: ["How many children [does/do] S have"]}
# ROLE and VERB stand for one of the words below, so that direction is learned apart from any one word.
- {subject: person, object: person, sole: true,
   say: ["S's ROLE is O", "O <is/am> S's ROLE", "The ROLE of S is O"], change: ["O <is/am> S's new ROLE", "S's ROLE is now O"], end: ["O <is/am> no longer S's ROLE", "S's ROLE has changed, it's somebody else now", "S got a different ROLE, I didn't catch the name"],
   deny: ["O <isn't/am not> S's ROLE"], ask: ["Who is S's ROLE", "What is the name of S's ROLE"], back: ["Whose ROLE <is/am> O"], check: ["<Is/Am> O S's ROLE"],
   past: ["Who was S's ROLE before"], noun: ["S's ROLE", "the ROLE of S"]}
- {subject: person, object: person,
   say: ["S [VERBs/VERB] O", "O <is/am> VERBed by S"], end: ["S no longer [VERBs/VERB] O"], deny: ["S [doesn't/don't] VERB O"],
   ask: ["Who [does/do] S VERB", "Who is VERBed by S"], back: ["Who VERBs O", "Who <is/am> O VERBed by"], check: ["[Does/Do] S VERB O"], owner: ["the person who VERBs O"]}
