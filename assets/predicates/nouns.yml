# Model-labelled types for common nouns that WordNet lacks, or whose commonest sense there is not today's.
# An underscore stands for a space.
person: people folk guy female male human gamer policymaker superhero founder fool agent operator queen spokesperson
  influencer folks southerner user champion runner spoiler socialist mage elder peasant
relative: son daughter family grandma grandpa mum mommy daddy hubby bro sis
child: boy girl teen teenager toddler
friend: buddy bestie bf gf partner roommate
opponent: enemy opponent competitor
politician: president minister congresswoman lawmaker prime_minister chancellor
athlete: qb goalie wrestler striker
writer: reporter blogger
actor: comedian
jobposition: coach engineer developer dev designer secretary boss chief ceo judge guard driver priest chef staff admin
  waiter waitress contractor consultant programmer analyst accountant inspector sheriff receptionist stylist therapist
  plumber landlord recruiter
deity: ghost
group: audience crowd public generation cast management
organization: church institution charity union
company: startup bank airline isp brand studio retailer supplier provider vendor dealership
governmentorganization: administration police cop congress senate ministry jury fbi
militaryunit: military
animal: dragon monster prey
mammal: dog puppy kitten pet tiger whale chinchilla bunny pony
bird: gull dodo
insect: mosquito
location: world park garden parking parking_lot
building: home mall gym stadium library tower bar cinema campus mansion clinic venue pharmacy salon cafe pub bakery
  motel
room: hall
street: highway path trail sidewalk avenue route intersection
landscapefeatures: ground desert jungle swamp shoreline
planet: moon
artifact: stuff thing object item product gift present toy ticket desktop package tire tyre tile frame toothpaste soap
  shampoo poster trophy medal merchandise goods tattoo
vehicle: van cab subway spacecraft ambulance
tool: hammer needle brush blade
device: charger controller calculator scanner printer router processor cpu drive hard_drive battery cable disk remote
  microwave fridge refrigerator oven stove dishwasher drone sensor remote_control light_bulb valve filter chassis
consumerelectronicitem: laptop smartphone iphone ipad tablet screen server xbox netbook headphone monitor tv console
  modem cellphone webcam earbud speakerphone kindle
musicinstrument: piano cello saxophone ukulele
clothing: clothes ring mask outfit hoodie glove belt skirt helmet jeans pants shorts sneaker
furniture: table shelf
container: plate pan pot barrel trunk
drug: medicine vaccine meds pill marijuana weed steroid insulin
visualartform: image selfie screenshot pic drawing portrait meme
food: egg breakfast snack chip mixture oil salt sugar ingredient dish lunch dinner supper candy chocolate taco burrito
  fries french_fries burger hamburger cheeseburger wrap nacho noodle cereal cream spice pepper corn nut peanut salsa
  curry pancake waffle yogurt yoghurt entree appetizer takeout leftovers ramen tofu hummus bacon omelet omelette popcorn
  pudding ketchup mayo dumpling enchilada quesadilla kebab falafel buffet brunch gravy
beverage: drink juice smoothie latte soda cola coke espresso cappuccino shake milkshake margarita
meat: chicken turkey meat beef lamb shrimp salmon tuna lobster crab
fruit: fruit apple orange banana cherry lime peach mango pineapple plum
vegetable: onion veggie garlic lettuce spinach broccoli cucumber mushroom cabbage
bakedgood: cake pie muffin bagel donut doughnut brownie biscuit toast pastry bun croissant cracker
plant: plant
bodypart: heart wing tail cell stomach
chemical: gold dna
naturalobject: fossil cloud
communication: section link download
message: email mail post tweet text hashtag dm comment thanks review feedback recommendation rating ad emoji complaint
  url
document: law essay dataset homework manual memo transcript spreadsheet receipt invoice legislation amendment paperwork
  passport
creativework: story tale poetry comic
book: chapter biography memoir autobiography
movie: show video episode sequel prequel series anime trailer vlog comedy sitcom musical dvd
musicsong: album playlist lyric jazz rap soundtrack
publication: article blog podcast journal editorial paper media newsletter
software: app application api browser codebase plugin wiki username config installer database internet platform
  interface module algorithm program compiler web repo repository git bot chatbot firmware plug-in widget directory
  folder operating_system llm backend frontend malware
cognition: datum data knowledge
idea: issue capitalism communism socialism liberalism conservatism nationalism ideology
academicfield: mathematics math maths economics politics physics genetics statistics history engineering
emotion: interest stress anxiety
color: colour blue yellow brown grey gray
physiologicalcondition: headache virus
disease: covid flu depression obesity dementia autism malaria osteoporosis
possession: budget earnings debt asset refund discount deposit fortune bonus tuition fare pension mortgage voucher
  coupon
currency: price fund money cash salary
quantity: number amount lot rate level percent percentage majority gdp kg
time: vacation weekend month
event: party meeting conference wedding concert festival election disaster explosion flood gig
sportsevent: match tournament championship superbowl
activity: exam test lesson workout gameplay surgery transportation defence campaign behaviour harassment parenting
  lobbying licensing blogging networking haircut massage
sport: gymnastics yoga baseball basketball golf hockey tennis volleyball cricket wrestling
game: game videogame chess poker
crimeorcharge: murder rape assault robbery genocide corruption terrorism bribery
