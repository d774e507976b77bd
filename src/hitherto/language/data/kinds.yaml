# Nouns by the kind of thing that they name. They type an entity by its head word, choose between the senses
# of a phrase, and say what sort of answer "which school" wants. `is` names the wider kind.

person:
  type: Person
  words: person people bloke man woman guy lady someone friend buddy pal mate colleague coworker teammate neighbour
    neighbor housemate flatmate roommate guest member volunteer fan mentor mentee host lead leader head chief
    chair boss patient student pupil tenant resident contact champion partner founder co-founder cofounder
    employee intern apprentice trainee candidate lodger godmother godfather understudy deputy successor bride groom
kin:
  is: person
  words: mother mum mom mam father dad parent husband wife spouse boyfriend girlfriend fiance fiancé fiancee
    fiancée son daughter child kid baby toddler boy girl brother sister sibling twin cousin aunt auntie uncle niece
    nephew grandmother grandma granny gran nan nana grandfather grandpa grandad granddad grandson granddaughter
    grandchild grandkid mother-in-law father-in-law sister-in-law brother-in-law son-in-law daughter-in-law
    stepmother stepfather stepson stepdaughter eldest youngest
job:
  is: person
  words: accountant actor actress administrator adviser advisor agent analyst architect artist assistant attorney
    auditor author babysitter baker banker barber barista barrister bartender bookkeeper broker builder butcher
    captain caretaker carer carpenter cashier ceo cfo chef childminder cio cleaner clerk cmo coach composer
    conductor consultant contractor coo cook coordinator counsellor counselor cto curator dancer dean dentist
    designer developer dietitian director doctor driver drummer editor electrician engineer executive farmer
    firefighter florist foreman gardener gp guide hairdresser headteacher illustrator inspector instructor
    investor joiner journalist judge landlady landlord lawyer lecturer librarian manager mechanic midwife
    musician nanny nurse officer optician painter paralegal paramedic pharmacist photographer physician physio
    pilot planner plasterer plumber pm postdoc president principal producer professor programmer receptionist
    recruiter rep reporter representative researcher roofer scientist secretary singer solicitor specialist
    supervisor surgeon surveyor tailor teacher technician tester therapist trainer translator treasurer tutor vet
    vp waiter waitress worker writer aide adjuster archivist associate blacksmith bricklayer cameraman chaplain
    choreographer churchwarden conservator counsel courier decorator detective dispatcher dj draftsman farrier
    fisherman groundsman guard harbourmaster housekeeper importer interpreter janitor jeweller joiner labourer
    lifeguard locksmith mason mayor mediator miner minister notary novelist operator pastor playwright poet porter
    postman potter priest rabbi ranger referee registrar sailor salesman sculptor seamstress shepherd soldier
    sommelier steward superintendent umpire undertaker valuer vicar warden weaver welder winemaker
  endings: ist ician
organization:
  type: Organization
  words: company firm business employer organisation organization agency startup corporation inc corp ltd llc
    gmbh plc bank charity institution foundation trust council institute hospital clinic practice surgery studio lab labs
    holdings partners associates systems technologies software solutions services industries logistics consulting
    analytics media press publisher records airline restaurant cafe café bakery shop store pharmacy hotel inn
    museum gallery theatre theater library garage brewery newspaper magazine paper ministry union
    chambers centre center mill mills dairy dairies creamery cellars motors rentals hire supplies foods
    outfit publication
team:
  is: organization
  words: team squad group department dept division unit committee board crew club band choir orchestra guild
    society panel pod ensemble quartet association forum circle league alliance federation collective consortium
    chorus troupe
venue:
  is: organization
  words: gym church chapel synagogue mosque temple congregation parish
school:
  is: organization
  words: school academy university uni college primary elementary nursery kindergarten preschool daycare high
    polytechnic conservatory
location:
  type: Location
  words: place location city town village country state region county province continent island neighbourhood
    neighborhood district area suburb capital loft cottage lodge barn hall park farm yard wharf beach lake river valley mountain
country:
  is: location
  words: argentina australia austria bangladesh belgium brazil britain canada chile china colombia czechia denmark
    egypt england ethiopia finland france germany ghana greece hungary india indonesia iran ireland israel italy
    japan kenya korea malaysia mexico morocco netherlands nigeria norway pakistan peru philippines poland portugal
    romania russia scotland spain sweden switzerland taiwan thailand turkey uk ukraine us usa vietnam wales
    africa america asia europe california texas florida oregon ontario
street:
  is: location
  words: street st road rd lane avenue ave boulevard terrace crescent square quay address
event:
  type: Event
  words: event meeting conference summit festival wedding party concert gig show exhibition trip holiday vacation
    review standup retro workshop class lesson appointment session rehearsal tournament race marathon launch
    interview offsite ceremony parade fair gala
thing:
  type: Object
  words: service api app application tool product project platform system database file script repo repository
    framework package dashboard server laptop phone computer car van truck bike book novel film movie song album
    game language editor plan drug medication food dish drink instrument sport model brand device machine
pet:
  is: thing
  words: pet rabbit bunny hamster gerbil parrot cockatiel budgie tortoise turtle goldfish snake lizard gecko ferret
dog:
  is: pet
  words: dog puppy pup beagle labrador retriever terrier spaniel collie poodle greyhound whippet dachshund pug husky
    corgi lurcher bulldog sheepdog cockapoo labradoodle chihuahua dalmatian rottweiler doberman schnauzer mutt hound
cat:
  is: pet
  words: cat kitten tabby tomcat moggy
horse:
  is: pet
  words: horse pony mare gelding stallion foal
time:
  words: time day date month year week weekday weekend morning afternoon evening night season
amount:
  words: amount rate price fee cost salary wage budget percentage
