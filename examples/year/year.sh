# A year of a coffee shop with four invented members. expected.csv has how they end.
# Run `npm start`, paste its `source` line into another terminal, and then, in the project's folder:
#
#   source examples/year/year.sh

newest_job() {
  friendmap jobs --account 1 --limit 1 --json | node -p 'JSON.parse(fs.readFileSync(0))[0].id'
}
import_orders() {
  friendmap import "$1" --account 1 --where Status=paid --mode add --wait-for-friends --yes
}
import_vips() {
  friendmap import "$1" --account 1 --key Phone=mobile_no --value custom.tags=vip --exclusive custom.tags \
    --wait-for-friends
}

# January. The till's members go in, and the import is saved. ธนากร has not given his phone, so his rows wait.
friendmap import examples/year/members-january.csv --account 1 --wait-for-friends --yes
friendmap save members --from "$(newest_job)"
import_orders examples/year/orders-january.csv

# February. The orders repeat R104, which counts once, and R102 is refunded.
import_orders examples/year/orders-february.csv

# March. นิรันดร์ is the only VIP.
import_vips examples/year/vip-march.csv

# April. Someone adds the balances as if they were newly earned, and takes that back.
friendmap import examples/year/members-january.csv --account 1 --key เบอร์โทร=mobile_no \
  --map คะแนนสะสม=custom.points --mode add
friendmap undo "$(newest_job)"

# May. วิชัย asks to be forgotten. No later file changes him, and the shop erases him in its CMS.
friendmap forget --account 1 --key mobile_no=0650004224

# June. The members come with a title, semicolons and phones that have lost their zero.
friendmap import examples/year/members-june.csv --account 1 --saved members

# September. The new list of VIPs replaces the old.
import_vips examples/year/vip-september.csv

# December. ธนากร gives his phone, and gets all that has waited. (A real row waits for 30 days.)
friendmap import examples/year/registered.csv --account 1 --key 'LINE user ID=user_id' --map Phone=field.mobile_no
friendmap catch-up --account 1

# The other three, since an export leaves out the forgotten.
friendmap export --account 1 --where custom.member_no=M004209 --where custom.member_no=M004212 \
  --where custom.member_no=M004230
