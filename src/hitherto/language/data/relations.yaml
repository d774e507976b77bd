# The relations that have one name however they are said. Any other verb or noun makes a relation of its own.
#
#   says            Phrases that go subject, phrase, object.
#   converse        Phrases that go object, phrase, subject.
#   nouns           "The subject's NOUN is the object."
#   converse_nouns  "The object's NOUN is the subject."
#   begins, ends    Events that start or stop the relation, subject first.
#   one             The end that has one value at a time, so that a new value replaces the old.
#   kind_of         Wider relations that this one implies. A leading ~ turns one around.
#   subject, object The type that an end must have.
#   lasting         It stays true when told in the past tense.
#   duty            The end that holds an office which someone else can take over.
#
# A phrase may ask for a kind (see kinds.yaml) at either end: "join <team>". The most exact phrase wins.

# Work

WORKS_AT:
  says: [work at, work for, be employed by, be employed at, <person> be with <organization>,
         <person> be at <organization>, work in <organization>]
  converse: [employ]
  nouns: [employer, workplace, <person> company, <person> firm]
  converse_nouns: [employee, staff]
  begins: [join <organization>, start at, be hired at, <person> move to <organization>, rejoin <organization>,
           <person> move on to <organization>]
  ends: [resign from, retire from, be fired from, be laid off from, be let go from]
  one: object
  subject: Person
  object: Organization
  schema: worksFor
WORKS_AS:
  says: [work as, serve as, be employed as]
  nouns: [job, title, job title, role, occupation, profession, <person> position, <person> trade]
  begins: [be promoted to, retrain as, qualify as, be hired as, be appointed as, start as, join as]
  subject: Person
  schema: jobTitle
WORKS_FROM:
  says: [work from, work out of, work in <location>]
  one: object
  subject: Person
  schema: workLocation
WORKS_ON:
  says: [work on, contribute to, <person> be assigned to]
  converse_nouns: [contributor]
WORKS_WITH:
  says: [work with <person>, work alongside]
  nouns: [colleague, coworker, co-worker, teammate, workmate]
  symmetric: true
  schema: colleague
MEMBER_OF:
  says: [be on <team>, be in <team>, <person> be part of, <person> belong to, work on <team>, work in <team>,
         work for <team>, work at <team>, sit on <team>, sit in <team>, serve on <team>, be with <team>]
  nouns: [<person> team, <person> department, <person> squad, <person> club, <person> band]
  converse_nouns: [member]
  begins: [join, join <team>, join <venue>, <person> move to <team>, <person> transfer to <team>]
  schema: memberOf
MANAGED_BY:
  says: [report to, report into, answer to, work under, work for <person>]
  converse: [manage, line-manage]
  nouns: [manager, boss, line manager]
  converse_nouns: [report, direct report]
  one: object
  duty: object
LEADS:
  says: [lead, head, head up, be in charge of, <person> run <organization>, <person> run <team>]
  converse_nouns: [leader, lead, head, chief, team lead, team leader]
  one: subject
  duty: subject
MAINTAINS:
  says: [maintain]
  converse_nouns: [maintainer]
  duty: subject
MENTORS:
  says: [mentor]
  nouns: [mentee]
  converse_nouns: [mentor]
  duty: subject
FOUNDED:
  says: [found, co-found, cofound, establish <organization>, <person> start <organization>]
  converse_nouns: [founder, co-founder, cofounder]
  lasting: true
COMPETES_WITH:
  says: [compete with, compete against]
  nouns: [competitor, rival]
  symmetric: true

# Things

OWNS:
  says: [own]
  converse: [belong to, <person> belong to <person>]
  nouns: [subsidiary]
  converse_nouns: [owner, parent company, proprietor]
  duty: subject
  schema: owns
USES:
  says: [use, make use of, utilise, utilize]
  converse_nouns: [user]
DEPENDS_ON:
  says: [depend on, rely on, depend upon, rely upon]
  nouns: [dependency]
  converse_nouns: [dependent, dependant]
PART_OF:
  says: [be part of]
  schema: isPartOf
WRITTEN_IN:
  says: [be written in, be implemented in, be coded in]
  begins: [be rewritten in, be ported to]
  one: object
  lasting: true
  schema: programmingLanguage
RUNS_ON:
  says: [run on, be hosted on, be deployed on]
  one: object
INSURED_WITH:
  says: [be insured with, be insured through]
  converse: [insure]
  nouns: [insurer, insurance, insurance company, insurance provider]
  one: object
IS_A:
  nouns: [kind, type, sort]
  schema: additionalType
SCHEDULED_FOR:
  says: [be on <time>, be at <time>, be in <time>, be scheduled for, be set for <time>, be booked for <time>,
         be planned for <time>, happen on <time>, take place on <time>, take place in <time>, be held on <time>,
         fall on <time>, meet on <time>, run on <time>]
  nouns: [date, day, time, slot]
  begins: [move to <time>, be moved to <time>, switch to <time>, be switched to <time>, change to <time>,
           be changed to <time>, be rescheduled to, be rescheduled for, be pushed to <time>, be postponed to,
           be postponed until, be pushed back to <time>, be brought forward to, shift to <time>, slip to <time>,
           be shifted to <time>, be put back to <time>, be put off until, be put off to, be delayed to <time>,
           be delayed until, be bumped to <time>, slide to <time>, be moved up to <time>, be moved back to <time>]
  one: object
  schema: startDate

# Places

LIVES_IN:
  says: [live in, reside in, <person> be based in, <person> be located in, <person> be based out of]
  nouns: [<person> home, <person> city, <person> town, residence]
  converse_nouns: [resident]
  begins: [<person> move to, <person> relocate to, <person> move back to, <person> emigrate to,
           <person> settle in, <person> move into <location>]
  ends: [<person> move out of, <person> move away from]
  one: object
  subject: Person
  object: Location
  schema: homeLocation
LIVES_AT:
  says: [live on, live at, live in <street>]
  nouns: [<person> address, <person> street, home address]
  begins: [<person> move to <street>, <person> move into <street>]
  one: object
  subject: Person
  object: Location
  schema: address
LOCATED_IN:
  says: [be in <location>, be located in, be based in, be based out of, be situated in, be headquartered in,
         be on <street>, be at <street>, be located at, be located on, operate from, operate out of]
  nouns: [location, headquarters, hq, head office, base, <organization> office]
  begins: [relocate to, move to <location>, be moved to <location>, be relocated to]
  one: object
  object: Location
  schema: location
BORN_IN:
  says: [be born in]
  nouns: [birthplace, place of birth]
  one: object
  lasting: true
  subject: Person
  object: Location
  schema: birthPlace
DIED_IN:
  says: [die in]
  nouns: [place of death]
  one: object
  lasting: true
  schema: deathPlace
CITIZEN_OF:
  nouns: [citizenship, nationality, country of citizenship]
  converse_nouns: [citizen, national]
  schema: nationality
COMES_FROM:
  says: [be from, come from <location>, hail from]
  nouns: [hometown, home town, home country]
  lasting: true

# Learning

ATTENDS:
  says: [attend <school>, go to <school>, <person> be at <school>, be enrolled at, be enrolled in <school>]
  nouns: [<person> school, <person> nursery, <person> kindergarten, <person> daycare, <person> preschool]
  converse_nouns: [<school> pupil]
  begins: [start at <school>, start <school>, <person> move to <school>, <person> transfer to <school>, enrol at,
           enroll at]
  one: object
  subject: Person
  object: Organization
STUDIED_AT:
  says: [study at, graduate from, be educated at]
  nouns: [alma mater, <person> university, <person> college]
  converse_nouns: [graduate, alumnus, alumna, alum]
  lasting: true
  subject: Person
  object: Organization
  schema: alumniOf
SPEAKS:
  says: [speak, be fluent in]
  schema: knowsLanguage

# Tastes and health

LIKES:
  says: [like, love, enjoy, adore, be into, be fond of, be keen on, be passionate about, be obsessed with,
         be crazy about, be mad about]
  nouns: [passion]
  converse_nouns: [fan, lover]
DISLIKES:
  says: [dislike, hate, detest, loathe, despise]
PREFERS:
  says: [prefer, favour, favor]
  nouns: [preference]
  kind_of: [LIKES]
ALLERGIC_TO:
  says: [be allergic to]
  nouns: [allergy]
HAS_AGE:
  nouns: [age]
  one: object
HAS_BIRTHDAY:
  nouns: [birthday]
  one: object
  schema: birthDate

# Family and friends. A noun here names a relation that can have many values, unless `one` says otherwise.

MARRIED_TO:
  says: [be married to]
  nouns: [spouse]
  begins: [marry]
  one: object
  symmetric: true
  subject: Person
  object: Person
  schema: spouse
HAS_HUSBAND: {nouns: [husband, hubby], one: object, kind_of: [MARRIED_TO], object: Person}
HAS_WIFE: {nouns: [wife], one: object, kind_of: [MARRIED_TO], object: Person}
HAS_PARTNER: {nouns: [partner, other half, significant other], symmetric: true}
HAS_BOYFRIEND: {nouns: [boyfriend], one: object, kind_of: [HAS_PARTNER], object: Person}
HAS_GIRLFRIEND: {nouns: [girlfriend], one: object, kind_of: [HAS_PARTNER], object: Person}
HAS_FIANCE: {says: [be engaged to], nouns: [fiance, fiancé, fiancee, fiancée], one: object, kind_of: [HAS_PARTNER], object: Person}
HAS_CHILD: {nouns: [child, kid, baby, toddler], converse_nouns: [parent], lasting: true, object: Person, schema: children}
HAS_SON: {nouns: [son, boy], kind_of: [HAS_CHILD], lasting: true, object: Person}
HAS_DAUGHTER: {nouns: [daughter, girl], kind_of: [HAS_CHILD], lasting: true, object: Person}
HAS_MOTHER: {nouns: [mother, mum, mom, mam, mummy, mommy], one: object, kind_of: [~HAS_CHILD], lasting: true, object: Person}
HAS_FATHER: {nouns: [father, dad, daddy], one: object, kind_of: [~HAS_CHILD], lasting: true, object: Person}
HAS_SIBLING: {nouns: [sibling, twin], symmetric: true, lasting: true, object: Person, schema: sibling}
HAS_SISTER: {nouns: [sister, sis], kind_of: [HAS_SIBLING], lasting: true, object: Person}
HAS_BROTHER: {nouns: [brother, bro], kind_of: [HAS_SIBLING], lasting: true, object: Person}
HAS_GRANDCHILD: {nouns: [grandchild, grandkid], converse_nouns: [grandparent], lasting: true, object: Person}
HAS_GRANDSON: {nouns: [grandson], kind_of: [HAS_GRANDCHILD], lasting: true, object: Person}
HAS_GRANDDAUGHTER: {nouns: [granddaughter], kind_of: [HAS_GRANDCHILD], lasting: true, object: Person}
HAS_GRANDMOTHER: {nouns: [grandmother, grandma, granny, gran, nan, nana], kind_of: [~HAS_GRANDCHILD], lasting: true, object: Person}
HAS_GRANDFATHER: {nouns: [grandfather, grandpa, grandad, granddad], kind_of: [~HAS_GRANDCHILD], lasting: true, object: Person}
HAS_AUNT: {nouns: [aunt, auntie], lasting: true, object: Person}
HAS_UNCLE: {nouns: [uncle], lasting: true, object: Person}
HAS_NIECE: {nouns: [niece], lasting: true, object: Person}
HAS_NEPHEW: {nouns: [nephew], lasting: true, object: Person}
HAS_COUSIN: {nouns: [cousin], symmetric: true, lasting: true, object: Person}
HAS_FRIEND: {says: [be friends with], nouns: [friend, buddy, pal, mate], symmetric: true, schema: knows}
HAS_BEST_FRIEND: {nouns: [best friend, bestie, best mate, best buddy, best pal, closest friend], one: object, kind_of: [HAS_FRIEND]}
HAS_NEIGHBOUR: {says: [live next door to], nouns: [neighbour, neighbor], symmetric: true}
HAS_HOUSEMATE: {says: [live with], nouns: [housemate, flatmate, roommate], symmetric: true}
HAS_PET: {nouns: [pet, animal]}
HAS_DOG: {nouns: [dog, puppy, pup], kind_of: [HAS_PET]}
HAS_CAT: {nouns: [cat, kitten], kind_of: [HAS_PET]}
HAS_CLIENT: {nouns: [client, customer]}
HAS_STUDENT: {nouns: [student, pupil]}
HAS_HOBBY: {nouns: [hobby, pastime]}
