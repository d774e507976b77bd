# Other ways to ask for a fact. These are used to read questions, and never rename what is stored.
#
# Each line is a group of phrases that run in the same direction. "the NOUN" reads "the subject's NOUN is the
# object", and a leading ~ turns a phrase around. A verb stands for its nouns too: "supply" covers "supplier".

# Any phrase of a line means any other.
same:
  # Making
  - write, author, pen, co-author, co-write, draft, draw up, write up, ~the playwright, ~the screenwriter, ~the novelist, ~the poet
  - build, create, make, develop, construct, put up, put together, manufacture, craft, compile, assemble
  - design, ~the architect
  - compose, score
  - paint, ~the artist
  - photograph, shoot, film
  - edit, cut
  - translate, localise, localize
  - illustrate, draw
  - install, fit, put in, set up, hook up, rig up
  - fix, repair, mend, patch up, restore
  - service, maintain, look after
  - renovate, refurbish, remodel, do up, redo
  - cook, bake, prepare
  - invent, devise, come up with, think up
  - discover, find, spot, come across, uncover, trace, track down
  # Deciding and checking
  - approve, sign off on, sign off, authorise, authorize, okay, clear, green-light
  - propose, put forward, table, introduce, sponsor
  - recommend, suggest, refer
  - inspect, check, examine, audit, survey, assess, review, look over, vet
  - value, appraise
  - certify, accredit, license, licence
  - judge, adjudicate, referee, umpire
  - choose, pick, select, decide on, go with, opt for, settle on
  - score, rate, grade, mark
  # Trade
  - buy, purchase, acquire
  - accept, take
  - request, ask for
  - buy from, purchase from, order from, source from, ~sell to, ~supply to, the supplier, the vendor
  - sell to, ~buy from, the buyer
  - sell, stock, carry, retail
  - supply, provide, deliver, furnish
  - rent, lease, hire, charter
  - rent from, lease from, hire from, ~rent to, ~lease to, ~let to, the landlord, the landlady
  - borrow from, ~lend to, ~loan to, ~lend, ~loan, be borrowed from, the lender
  - lend, loan
  - give, donate, gift, present, bequeath, ~the donor
  - receive from, get from, inherit from, ~give to, ~donate to
  - fund, sponsor, finance, back, pay for, bankroll, underwrite, invest in
  - cost, charge, the price, the cost, the rate, the fee, the hourly rate, the day rate, be priced at, stand at, go for, sell for
  - earn, the salary, the wage, the pay, be paid
  - be worth, be valued at, the value, the valuation
  - bank with, bank at, the bank
  - ship, haul, transport, freight, courier
  - collect, pick up, take away
  - publish, put out, bring out
  - import, bring in
  # Charge and care
  - supervise, oversee, line-manage
  - the supervisor, the advisor, the adviser
  - organise, organize, arrange, coordinate, plan, put on
  - administer, manage, run, operate
  - chair, preside over, ~the chairman, ~the chairwoman, ~the chairperson
  - look after, take care of, care for, mind, tend, ~the carer, ~the caretaker, ~the keeper
  - handle, deal with, be responsible for, look after, take care of, see to, cover, be in charge of
  - represent, rep, act for, ~the agent, ~the agency, ~be signed with, ~be signed to
  - hire, recruit, take on, bring on
  - fire, sack, dismiss, let go
  - replace, succeed, take over from, the predecessor, ~the successor
  - assist, help, help out, ~the aide
  - stand in for, cover for, fill in for, understudy, deputise for, sub for, ~the deputy
  - treat, ~the doctor, ~the physician
  - regulate, govern, be about, concern, deal with, cover, the subject, the topic, the theme
  # Learning
  - teach, tutor, instruct
  - coach, train
  - study under, learn from, train under, train with, apprentice with, the teacher, the tutor
  - study, major in, the major, the course, the degree, the subject, read
  - specialise in, specialize in, focus on, concentrate on, the specialism, the speciality, the specialty,
    the specialisation, the specialization, the expertise, the field, the focus
  - research, investigate, look into
  # Places
  - stay at, lodge at, board at, be put up at, put up at, be booked into, sleep at
  - stay with, lodge with, board with, crash with
  - stay in, lodge in, be put up in
  - be stored in, be saved in, be kept in, be saved as, be filed in, be recorded in, be logged in, be tracked in,
    go in, go into, be housed in, sit in
  - be stored at, be kept at, be housed at, be parked at, be moored at, be stabled at, be lodged with, be held with, be kept with, be berthed at
  - be held at, take place at, happen at, meet at, the venue, be hosted at
  - be held in, take place in, happen in, meet in, the venue
  - practise at, practice at, rehearse at, train at
  - be buried at, be buried in, be interred at, be laid at
  - grow up in, be raised in, be brought up in
  - travel to, go to, fly to, head to, drive to, the destination
  - be twinned with, the twin town, the sister city
  - be next to, border, adjoin, neighbour
  # Parts and members
  - include, contain, comprise, consist of, be made up of, ~be in, ~be part of, ~be on, the member, ~belong to
  - be made of, be made from, be built from, be built of, the material
  - be planted with, grow, ~grow in, ~be planted in, ~be grown in
  - play in, perform in, sing in, be in, perform with, play with, sing with
  - sit on, serve on, be appointed to, be elected to, be on, be added to
  - serve in, be in, enlist in
  - star, feature, ~star in, ~act in, ~appear in, the actor, the star, the cast
  - play, portray, be cast as, take over as
  # Time
  - be released in, come out in, the release year, the release date, be published in, premiere in, launch in
  - open on, launch on, start on, begin on, kick off on, go live on, premiere on, ship on, be released on,
    come out on, the opening, the launch, the start date, the launch date, the release date
  - end on, finish on, close on, expire on, run out on, run until, the end date, the expiry
  - be due on, be due by, be due in, the deadline, the due date
  - die in, pass away in
  # People
  - be afraid of, be scared of, be terrified of, be frightened of, fear, the fear, the phobia
  - be intolerant to, be intolerant of, be sensitive to, react to, be allergic to
  - suffer from, be diagnosed with, the condition, the diagnosis, the illness
  - be engaged to, the fiance
  - date, go out with, be seeing
  - win, be awarded, the award, the prize, receive, take home
  - support, root for, follow, cheer for
  - drive, the car, the vehicle, the van, the truck
  - be known for, be famous for
  - the language, ~be spoken in
  - produce, manufacture
  - the religion, the faith
  - be about, the topic, the theme, the tag, the keyword
  - the head of state, the chief of state
  - insure, underwrite
  - host, compere, emcee
  - be named after, be named for
  - be aimed at, target, be meant for
  - the job, the trade, the profession, the occupation, the career, the line of work
  - the kind, the breed, the make, the model, the genre, the species, the variety, the brand
  - the phone number, the phone, the number, the mobile, the cell
  - the email, the email address, the e-mail
  - the gp, the doctor, the physician, the family doctor
  - the lawyer, the solicitor, the attorney, the counsel
  - the ceo, the chief executive, the managing director
  - the physio, the physiotherapist, the physical therapist
  - the vet, the veterinarian
  - the hairdresser, the barber, the stylist
  - the babysitter, the sitter, the nanny, the childminder
  - the accountant, the bookkeeper
  - the rep, the representative, the contact, the point of contact
  - the favourite, the favorite, the fave, the go-to
  - the password, the passcode, the passphrase

# A fact that reads as a phrase on the right also answers the phrase on the left, but not the other way.
implied:
  own: buy, acquire, inherit, take on, take over
  have: own, buy, adopt, get, be given, inherit, take on, pick up, keep, hold, ~be with, ~be given to, ~be passed to,
    add, earn, contain
  the sport: play
  the hobby: the passion
  the author: ~prepare, ~compile
  represent: ~the councillor, ~the mp
  the position: play
  the team: play for
  the club: play for
  rent: ~the tenant
  play: take up, the sport
  use: adopt, switch to, add, move to, migrate to, sign up with, sign up for, subscribe to
  be in: live in, be based in
  study at: attend, train at
  train at: study at
  run on: be written in, be on
  use for: run on, go through
  the housemate: share with
  the officemate: share with
  visit: go to, travel to, fly to, get back from, come back from, return from, be to, tour, stop in, stop at
  like: the favourite, the favorite
  know: learn, speak
  learn: take up, study
  take: be on, start on, be put on, be prescribed
  be on: run on, be written in, take, start on, be put on, be prescribed
  the medication: take, be on, start on, be put on, be prescribed
  the med: take, be on, start on, be put on, be prescribed
  work at: teach at, lecture at, write for, fly for, drive for, practise at, practise from, practice at, cook at,
    report for, clerk at, intern at
  be with: work at, write for, fly for, drive for, play for, be signed with, ~represent, the agency, the firm
  be from: work at, come from, be out of
  come from: come over from, join from, move from
  get: win, receive, be awarded, be given
  work on: maintain, build, develop, lead
  live in: be out of
  the partner: be married to, the husband, the wife
  the parent company: ~buy, ~acquire
  the job: the kind, work in
  the occupation: work in
  the profession: work in
  the screenwriter: ~write
  the scriptwriter: ~write
  the creator: ~write, the author
  the type: the genre, the category
  fall under: the genre, the category
  the sort: the genre, the category
  the origin: come from, be born in, be created in, be founded in, be invented in, be made in, the citizenship
  be made in: be created in, be invented in
  originate in: be created in, be founded in, be invented in
  originate from: come from, be created in, be founded in, be invented in
  come from: be born in, be created in, be founded in, be invented in, the citizenship
  hail from: be born in, be created in, be founded in, be invented in, the citizenship
  the birthplace: be created in, be founded in, be invented in
  the education: study at
  the file: be filed as, be saved as
  the owner: ~buy, ~acquire
  the location: be in, be at, be kept in, be kept at, be held at, be held in, be moved to

# Tried only when nothing closer is known. A line's phrases often, but not always, tell the same fact.
near:
  - run, lead, manage, host, chair, organise, oversee, direct, operate, coordinate, facilitate, captain, take over
  - manage, own, maintain, handle, look after, be responsible for, oversee, run, lead, cover, do, take over, take on
  - found, start, set up, open, launch, create, establish
  - write, build, create, make, design, develop, produce, compose, prepare
  - live in, be based in, be located in, live at, stay in, be in
  - work at, volunteer at, teach at, play for
  - attend, study at, go to, be at
  - use, depend on, run on, be built on, need, call, be powered by, work with, work from, work out of, go to, go through
  - like, prefer, drink, eat
  - teach, coach, mentor, train, supervise, advise, ~have with
  - supply, sell, make, provide, ~buy from, ~get from, ~order from, ~source from, ~come from, ~hire from
  - get from, ~supply, ~provide
  - make, ~come from, ~be from
  - get from, pick up from, collect from, pull from, read from, take from, fetch from, source from, buy from, order from, come from, hire from
  - take, buy, collect, receive, ~go to, ~be sent to, ~be sold to, ~sell to
  - track in, note in, log in, record in, keep in, store in, save in
  - sell to, go to, send to, pass on to, pass to, refer to, ship to, deliver to
  - be in, be stored in, be kept in, live in, be at, be held at, take place at, be moved to, live at, live on
  - see, treat, look after, ~go to
  - be written in, the language, be in, be built in, be made in, be built with
  - stay at, stay in, use, book
  - be scheduled for, be due on, start on, open on, be on
