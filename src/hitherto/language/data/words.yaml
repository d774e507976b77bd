# Word lists for the grammar rules. Words are separated by spaces, or by commas where there are phrases.

# What marks a clause as something other than a plain statement

hedges: maybe perhaps possibly probably hopefully ideally supposedly allegedly potentially presumably someday
  hypothetically theoretically almost nearly
supposing: suppose supposing imagine pretend assume assuming say let hypothetically
conditions: if unless whether until provided
# Verbs whose that-clause is as good as told directly.
vouching: remember note mention know learn realise realize discover confirm announce say tell turn keep forget
  find hear mean explain report add decide agree correct
glad: glad happy excited thrilled proud pleased delighted sorry lucky sad
# Verbs that pass their subject on to the next verb, which then happened.
carrying_on: start begin keep continue resume finish manage get happen tend decide choose agree turn end
stopping: stop quit cease give
planned: due set scheduled booked

# What marks a statement as a correction or a change

correcting: actually, correction, to correct, correct that, correct my, scratch that, my mistake, my bad, i meant,
  i misspoke, i was wrong, wrong earlier, got that wrong, mixed up, muddled, typo, oops, whoops, no wait
replacing: now, instead, these days, nowadays, from now on, from here on, going forward, as of, currently
adding: also, too, as well, another, in addition, on top of, one more, one of, besides, additionally
formerly: formerly previously once earlier before originally
unreal: ideal dream future next potential
former: former old previous ex late first last original

# Verbs of change

leaving: leave, quit, drop, cancel, sell, ditch, give up, give away, get rid of, be off, be done with, be out at,
  be out of, come off, step down from, step off, retire from, resign from, drop out of, break up with, split up with,
  split from, divorce, part ways with, unsubscribe from, uninstall, decommission, fire, sack, let go of, discontinue
departing: retire, resign, quit, leave, step down, be fired, be sacked, be laid off, be let go, be made redundant
switching: switch, move, migrate, upgrade, downgrade, change, transfer, shift, swap, convert, go over, switch over,
  move over, relocate, raise, lower, increase, reduce, cut, bump, push, push back, slip, slide, extend, reschedule,
  postpone, bring forward, rise, drop, go up, go down
handing: hand, hand over, hand off, pass, pass on, transfer, reassign, turn over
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
# Of the light verbs, those that tell of a deed when their object is exact: "I took a pottery class".
doing: do make take get go have try see attend
# In chat, these tell of a passing state of mind.
idle_verbs: want wish hope appreciate believe notice remind feel think admire respect value cherish treasure embrace
  thank discuss chat talk surround need seek find focus rely depend bond reassure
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
  determination dedication commitment positivity creativity focus attention need interest sign space touch use
# Two poles, between which the encoder places any other noun.
abstract: hope joy kindness strength support feeling value attitude inspiration meaning progress quality thing stuff idea
concrete: guitar bakery tennis bicycle concert laptop pottery garden hospital dog recipe marathon course novel van
passing_adjectives: new old former previous current only other own same main big biggest small little tiny huge great
  good nice cool awesome amazing wonderful lovely beautiful gorgeous cute sweet dear fantastic incredible brilliant
  excellent perfect special fun interesting exciting inspiring powerful favourite-ever real whole entire few many
  several more most some various different recent latest next last first second third fourth usual regular older
  younger elder eldest oldest youngest baby close super totally total complete absolute sole primary trusty brand
  bad terrible awful tough hard rough crazy wild such certain particular extra additional ex late massive proud avid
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
# Words that open a sentence with a capital, and are no one's name.
openers: definitely totally absolutely finally recently lately currently apparently basically honestly seriously
  unfortunately luckily thankfully sadly anyway anyways btw fyi yep yup yeah yea nope wow woohoo whoa hey hi ok okay
  thanks cheers congrats also still just update note reminder correction oops ugh
# What marks a message as talk between people, rather than a note.
chatty: you, your, you're, yep, yup, yeah, wow, hey, thanks, haha, lol, awesome, amazing, totally, definitely
# They only look as if they had an ending.
own_roots: mother father brother sister partner corner dinner letter number order paper doctor mentor tenant career
  offer cover master car care star stare plane plant planter manor major minor liver river flower

# Common words of other languages that English doesn't use.
foreign: ich und der das ist nicht ein eine mit bei wir sie für je le les est une des nous dans avec pour elle suis
  el los las una que por para está soy yo mi del che sono della non il gli não uma eu ik het een van niet jag och är

# Nouns that say what the name after "of" is: "the city of Leeds".
classifiers: city town village county province state country nation continent island sport game language religion
  position field genre discipline
# Small words inside a name, and those that only a title has.
in_names: of the de del della der den des di da du la le van von bin ibn y
in_titles: a an as by for in on to
