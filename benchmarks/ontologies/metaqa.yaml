# The nine relations of MetaQA's film graph.
types:
  Film: {is: Object, words: [movie]}
  Language:
  Genre:
  Tag:
relations:
  directed_by: {subject: Film, object: Person}
  written_by: {subject: Film, object: Person, nouns: [author, screenplay, script, story]}
  starred_actors: {subject: Film, object: Person, says: [stars], converse: [stars in, acts in, appears in], nouns: [actor]}
  release_year: {subject: Film, says: [was released in], nouns: [release date]}
  in_language: {subject: Film, object: Language, nouns: [language]}
  has_genre: {subject: Film, object: Genre, says: [falls under]}
  has_tags: {subject: Film, object: Tag, says: [is described by, is described with], nouns: [word, term]}
  has_imdb_rating: {subject: Film, nouns: [rating]}
  has_imdb_votes: {subject: Film, nouns: [popularity]}
