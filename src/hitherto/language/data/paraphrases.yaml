# Other ways to ask for a fact. These are used to read questions, and never rename what is stored.
#
# Each line is a group of phrases that run in the same direction. "the NOUN" reads "the subject's NOUN is the
# object", and a leading ~ turns a phrase around. A verb stands for its nouns too: "supply" covers "supplier".

# Any phrase of a line means any other.
same:
  - write, author, pen, co-author, co-write
  - build, create, make, develop
  - install, fit, put in, set up
  - fix, repair, mend
  - approve, sign off on, sign off, authorise, authorize, okay
  - buy, purchase, acquire
  - supply, provide, deliver
  - fund, sponsor, finance, back, pay for
  - supervise, oversee
  - organise, organize, arrange, coordinate, plan
  - teach, tutor, instruct
  - coach, train
  - hire, recruit
  - look after, take care of, care for
  - handle, deal with, be responsible for, look after
  - recommend, suggest, refer
  - cost, the price, the cost, be priced at
  - star, feature, ~star in, ~act in, ~appear in, the actor, the star, the cast
  - be released in, come out in, the release year, the release date, be published in, premiere in
  - be stored in, be saved in, be kept in, be saved as, be filed in, be recorded in
  - be known for, be famous for
  - the phone number, the phone, the number, the mobile
  - the email, the email address, the e-mail

# A fact that reads as a phrase on the right also answers the phrase on the left, but not the other way.
implied:
  own: buy, acquire, inherit, take on, take over
  have: own, buy, adopt, get, be given, inherit, take on, pick up, keep
  play: take up
  use: adopt, switch to, add, move to, migrate to
  visit: go to, travel to, fly to, get back from, come back from, return from, be to
  like: the favourite, the favorite
  know: learn, speak
  learn: take up, study
  study: major in, read, learn
  work at: teach at, lecture at
  work on: maintain, build, develop, lead
  the partner: be married to, the husband, the wife
  the parent company: ~buy, ~acquire

# Tried only when nothing closer is known. A line's phrases often, but not always, tell the same fact.
near:
  - run, lead, manage, host, chair, organise, oversee, direct, operate, coordinate, facilitate, captain, take over
  - manage, own, maintain, handle, look after, be responsible for, oversee, run, lead, cover, do, take over, take on
  - found, start, set up, open, launch, create, establish
  - write, build, create, make, design, develop, produce, compose
  - live in, be based in, be located in, work from, live at, stay in, be in
  - work at, volunteer at, teach at, play for
  - attend, study at, go to, be at
  - use, depend on, run on, be built on, need, call, be powered by
  - like, prefer, drink, eat
  - teach, coach, mentor, train, supervise, advise
  - supply, sell, make, provide, ~buy from, ~get from, ~order from, ~source from
  - get from, pull from, read from, take from, fetch from, source from, buy from, order from, come from
  - be in, be stored in, be kept in, live in, be at, be held at, take place at
  - see, treat, look after, ~go to
  - drive, the car, the vehicle, the van
  - be written in, the language, be in
  - stay at, stay in, use, book
  - be scheduled for, be due on, start on, open on, be on
