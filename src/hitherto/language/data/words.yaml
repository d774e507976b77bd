# Word lists for the grammar rules. Words are separated by spaces, or by commas where there are phrases.

# What marks a clause as something other than a plain statement

hedges: maybe perhaps possibly probably hopefully ideally supposedly allegedly potentially presumably someday
  hypothetically theoretically almost nearly
supposing: suppose supposing imagine pretend assume assuming say let let's lets hypothetically
composing: write translate draft compose rewrite rephrase generate invent proofread summarise summarize
conditions: if unless whether until provided
# Verbs whose that-clause is as good as told directly.
vouching: remember note mention know learn realise realize discover confirm announce say tell turn keep forget
  find hear mean explain report add decide agree correct show prove
glad: glad happy excited thrilled proud pleased delighted sorry lucky sad
# Verbs that pass their subject on to the next verb, which then happened.
carrying_on: vote arrange start begin keep continue resume finish manage get happen tend decide choose agree turn end
stopping: stop quit cease give
# What one leaves a place in order to do.
callings: work live study teach join run lead manage report
due_dates: deadline date expiry target
planned: due set scheduled booked
# Done beforehand, so that a date after the object may be that of what is still to come.
arranging: sign up, register, enrol, enroll, enter, apply, rsvp, book, rebook, reserve, preorder,
  pre-order, invite, schedule, reschedule, arrange, plan, confirm, cancel, postpone, renew, extend
# The same, but only where it is done for something, or gets one of the `bookings`.
preparing: buy get order pay rent hire borrow receive accept win secure make find take put send ask save train prepare
  practise practice rehearse study revise pick choose qualify volunteer
bookings: ticket seat place spot slot entry pass deposit reservation booking appointment invitation invite

# What marks a statement as a correction or a change

correcting: actually, correction, to correct, must correct, correct that, correct my, scratch that, scratch what, mislogged, misremember, mistyped, miscounted, my mistake, my bad,
  i meant, i misspoke, was wrong, wrong earlier, that wrong, it wrong, down wrong, you wrong, the wrong, mixed up,
  muddled, typo, oops, whoops, no wait, turns out, misheard, misread, misremembered, that's wrong, thats wrong, is wrong, a slip, in error, amend, strike that
replacing: now, instead, these days, nowadays, from now on, from here on, going forward, as of, as from, currently,
  henceforth, starting this week, starting next week, from today, starting today, effective, in place of, from this week, from next week, from this month
# Something has changed, whatever else the message says.
changing: changing, gone over, stepped up, abandoned, binned, passed, hands, switch, switched, switching, swap, swapped, change, changed, moved, moving, shifted, replace, replaces,
  replaced, replacing, replacement, successor, succeeds, takes over, took over, taken over, taking over, handed,
  reassigned, transferred, migrated, ported, postponed, rescheduled, pushed, put back, brought forward, slipped,
  gone up, went up, delayed, put off, moves, stood down, packed it in, raised, dropped, ditched, cancelled, canceled, done with, finished with, no longer, anymore,
  quit, left, retired, resigned, stepped down, new, gave, given to, went to, gone to
adding: also, too, as well, another, in addition, on top of, one more, one of, besides, additionally, additional,
  add, adds, added, adding, further, second, third, fourth, fifth, extra, plus, signed up, joined, joins, joining
one_more: another, one more, a second, a third, a fourth, a fifth, a further, an additional, added to, as well, too
instead: instead, starting, in place of, replace, replaces, replaced, replacing, no longer, anymore, switched, swapped
moving: switch, switched, moving, gone over, changing, passed, moves, postponed, rescheduled, put back, put off, relocated, swapped, changed, moved, shifted, migrated, transferred, ported, reassigned, gave, handed
wishing: want wish hope consider think wonder need plan try intend like look debate dream
having: have get own adopt hire take give keep add sign welcome land pick buy rescue use appoint win find recruit gain close onboard
# Verbs that tell that something was gained, but not how it stands to those already there.
gaining: pass earn win complete gain spin add start get pick take join sign appoint ask make surface come bring buy acquire adopt hire welcome have
  be put give recruit land book find include finish open
formerly: formerly previously once earlier before originally
unreal: ideal dream future next potential
former: former old previous ex late first last original

# Verbs of change

leaving: leave, abandon, bin, scrap, dump, be finished with, finish with, quit, drop, cancel, sell, ditch, give up, give away, get rid of, be off, be done with, be out at,
  be out of, come off, step down from, step off, retire from, resign from, drop out of, break up with, split up with,
  split from, divorce, part ways with, unsubscribe from, uninstall, decommission, fire, sack, let go of, discontinue
departing: stand down, retire, resign, quit, leave, step down, be fired, be sacked, be laid off, be let go, be made redundant
switching: switch, move, migrate, upgrade, downgrade, change, transfer, shift, swap, convert, go over, switch over,
  move over, relocate, raise, lower, increase, reduce, cut, bump, push, push back, slip, slide, extend, reschedule,
  postpone, bring forward, rise, drop, go up, go down
handing: sell, hand, hand over, hand off, pass, pass on, transfer, reassign, turn over
succeeding: replace, succeed, take over, step in, fill in, stand in
# Verbs that say who is in charge of a thing.
duties: run host chair organise organize oversee handle cover supervise coordinate operate direct manage lead head
  own maintain captain
# After these, "in" or "on" says where the object is: "we keep the logs in S3".
placing: store keep save put log record write host deploy file track park hold back
naming: name call nickname title codename dub

# What is too slight to keep

# Prepositions whose noun is no party to what the verb tells.
asides: since, during, after, before, until, like, despite, because, because of, besides, without, of, than, per,
  as of, according to, due to, including, unlike, ago, throughout, except
light_verbs: be do make take give get put let feel think know see look seem sound mean say tell ask want need wish
  hope try keep go come bring show help appreciate thank believe agree understand guess bet imagine wonder miss
  remember remind realise realize notice find hear share mention check wait matter happen mind care deserve value
  cherish treasure embrace face push inspire motivate encourage admire respect stay turn capture reflect represent
  symbolize symbolise add spend catch reach hit focus strive aim cope deal struggle
# With a topic, these say only that someone sees to it: "Enolab does our analyses", "catering is by Swad".
catch_all_verbs: be do have get use go come take handle cover provide supply make run hold look deal manage send
  outsource contract process carry conduct perform give put keep work sort see
# Of the light verbs, those that tell of a deed when their object is exact: "I took a pottery class".
doing: do make take get go have try attend
# In chat, these tell of a passing state of mind.
idle_verbs: cross hear stumble figure want wish hope appreciate believe notice remind feel think admire respect value cherish treasure embrace
  thank discuss chat talk surround need seek find focus rely depend bond reassure speak chill end
vague_nouns: thing stuff something anything everything nothing someone anyone everyone nobody somebody everybody
  one ones other others lot lots bit couple bunch ton load plenty kind sort type part rest half way ways idea point
  fact case reason question answer problem issue matter sense chance opportunity possibility option choice
  time times day days week month year hour minute second moment while morning afternoon evening night weekend today
  tonight tomorrow yesterday life world people folk guy place side end start beginning past future present
  fun blast joy happiness peace love hope luck faith pride passion energy vibe feeling emotion mood spirit heart
  mind soul head eye hand face smile look glance thought word words news story stories update detail info information
  support help advice encouragement motivation inspiration strength courage confidence comfort kindness gratitude
  journey path step progress growth change difference impact effort work job hard best worst most more less
  experience memory dream goal plan purpose meaning challenge obstacle setback struggle trouble difficulty success
  beauty nature power freedom balance connection bond sight view color colour picture pic photo shot image
  break try go turn chat talk call message note text feedback response reaction result outcome situation process
  everything anything self myself ourselves sake doubt clue mistake blessing reminder lesson perspective attitude
  determination dedication commitment positivity creativity focus attention need interest sign space touch use bloke chap dude road top slip error disaster mess nightmare shame surprise relief bonus pain headache tension
# Two poles, between which the encoder places any other noun.
abstract: hope joy kindness strength support feeling value attitude inspiration meaning progress quality thing stuff idea
concrete: guitar bakery tennis bicycle concert laptop pottery garden hospital dog recipe marathon course novel van
quantities: lot bit couple bunch ton load plenty kind sort type part rest half piece number most some one all
# Of those, the ones that a note may have for its subject: "My talk is on Friday".
noted_nouns: talk note call job plan goal photo picture story result process message lesson break work point space
  feedback support order case
# In chat these need a word before them to say anything: "a video game", "a support group".
too_wide: game group team show event project meeting character fan supporter favorite favourite food schedule middle
  piece session skill activity member crew community friend family fam letdown style area spot trend platform summer winter incident role pose collection home copy
  potential contact voice front circle bonding time share everything
# To have one of these is no news.
everyones: mother mum mom father dad parent grandma grandpa grandmother grandfather youngest eldest media
needing_an_object: find watch spend explore have connect use love like suck
practising: learn play visit join study
passing_adjectives: new old former previous current only other own same main big biggest small little tiny huge great
  good nice cool awesome amazing wonderful lovely beautiful gorgeous cute sweet dear fantastic incredible brilliant
  excellent perfect special fun interesting exciting inspiring powerful favourite-ever real whole entire few many
  several more most some various different recent latest next last first second third fourth usual regular older
  younger elder eldest oldest youngest close super totally total complete absolute sole primary trusty brand
  bad terrible awful tough hard rough crazy wild such certain particular extra additional ex late massive proud avid qualified
# Before these, "first" is part of the name.
firsts: aid aider language name mate officer
# Adjectives that are worth keeping on their own: "I'm vegetarian".
lasting_adjectives: vegetarian vegan pescatarian teetotal diabetic coeliac celiac asthmatic dyslexic autistic deaf
  blind colourblind colorblind pregnant retired single married divorced widowed engaged unemployed self-employed
  freelance remote left-handed right-handed bilingual gluten-free transgender gay deprecated open-source
fleeting_adjectives: glad happy excited thrilled stoked proud grateful thankful sorry sure lucky blessed ready great
  good fine okay ok nice awesome amazing cool important able unable full tired busy curious worried nervous sad
  here there right wrong true hard easy tough perfect worth well aware impressed inspired amazed pumped psyched
  surprised determined motivated hopeful eager filled overwhelmed

# After a name, these only say what the named thing is: "the Halvorsen account".
wrappers: account project job gig company firm client site brand property venue
# The same, after a name with an underscore or a dot: "the baskets_daily table".
holders_of_data: table file script repo folder bucket branch database dataset notebook spreadsheet
# Words that open a sentence with a capital, and are no one's name.
openers: definitely totally absolutely finally recently lately currently apparently basically honestly seriously
  unfortunately luckily thankfully sadly anyway anyways btw fyi yep yup yeah yea nope wow woohoo whoa hey hi ok okay
  thanks cheers congrats also still just update note reminder correction oops ugh
# What marks a message as talk between people, rather than a note.
chatty: you, your, you're, yep, yup, yeah, wow, hey, thanks, haha, lol, awesome, amazing, totally, definitely, really, super, great, so much, glad, love
# Words that may stand for someone, and words that never do, though the dictionary lacks many of them.
personal: i im ive my we our user he him his she her they their
plain: a an the this that these those it its there here you your yours yourself me us them ourselves myself themselves
  what how who why when where which and but or if as at by for from in of on to with into about than because through
  while since without each every any some such no can ca could would should must wo gonna gotta something nothing
  anything everything everyone oh wow woah hey hi yeah yep yup yes ok haha lol aww thanks congrats bye
# What opens a stretch that leans on the rest of its sentence.
dependent: who whom whose which where when whenever while if unless although though because since as after before
  until once and or but nor so not plus with including like especially whether provided assuming
kin: brother sister son daughter cousin friend boss partner wife husband mum mom dad mother father kid girlfriend boyfriend
predicative: a an the not allergic married going been now still also moving taking working doing staying seeing
one_of_a_kin: mum mom dad mam nan gran grandma grandpa grandad granny wife husband hubby
idioms: take care of, take charge of, take part in, make use of, keep track of, get rid of, take control of,
  have charge of, get hold of, take place in, take place at, take place on
writings: book novel novella memoir play poem story essay paper article report song script textbook biography
sorts: kind type sort style variety breed species genre
charges: ownership control responsibility leadership management maintenance running
# Nouns that are part of a longer preposition: "in charge of", "under the care of".
between_prepositions: charge love favour care supervision direction
premises: office warehouse yard depot factory plant workshop studio shop store lab kitchen showroom branch farm
  clinic surgery garage flat house cottage
journeys: trip visit holiday vacation flight
obtaining: buy get rent hire borrow lease order
# To move one of these is to move oneself.
seats: venue headquarters hq office base shop store home house family business studio operation
regions: country state region continent county province
settlements: city town village
# Roles that are always of something, which the sentence before may have named.
of_something: owner founder manager director chair chairman head lead leader author editor rep caretaker landlord
  proprietor tenant groundsman subject topic theme address price fee ceo president captain coach
arriving_from: come from, come over from, join from, arrive from
degrees: degree master masters mba phd doctorate bachelor bachelors msc bsc undergrad diploma residency apprenticeship
our_own: firm company club practice business
initials: VP SVP EVP CEO CTO CFO COO CMO CIO MD
# They only look as if they had an ending.
own_roots: mother father brother sister partner corner dinner letter number order paper doctor mentor tenant career
  offer cover master car care star stare plane plant planter manor major minor liver river flower

# Common words of other languages that English doesn't use.
foreign: ich und der das ist nicht ein eine mit bei wir sie für je le les est une des nous dans avec pour elle suis
  el los las una que por para está soy yo mi del che sono della non il gli não uma eu ik het een niet jag och är

# Nouns that say what the name after "of" is: "the city of Leeds".
classifiers: city town village county province state country nation continent island sport game language religion
  position field genre discipline
# Small words inside a name, and those that only a title has.
in_names: of the de del della der den des di da du la le van von bin ibn y
in_titles: a an as by for in on to

# For questions that are read as a chain. The small words that such a question may have, beside prepositions:
chain_small: also together same this their its his her they it he she some
# Words that add nothing to the relation that is asked for.
chain_light: name person people individual one place location entity current main primary chief kind type sort
  list hold receive locate situate find serve few
chain_adverbs: originally officially currently mainly primarily actually exactly
# A work is its maker's: "the books of the author".
chain_works: book novel film movie song album paper article work game painting
# "The post of treasurer" is the treasurer.
chain_titles: position post office role title job
# Verbs that say only that two things are tied.
chain_vague: associate affiliate relate link connect tie belong pertain

# For given facts. A relation that is named after one of these has one value at a time: "status", "has unit price".
one_valued: status, state, stage, phase, priority, severity, version, price, cost, costs, priced at, fee, salary, budget,
  balance, timeout, time out, deadline, due date, due on, start date, end date, expiry date, release date, limit, quota,
  threshold, ttl, weight, height
# Unless one of these stands before it, as in "previous version". Verbs and prepositions need no listing.
one_of_several: previous prior old older former past earlier known available possible compatible valid other another
  alternative vulnerable additional extra use support have visit run need require accept
