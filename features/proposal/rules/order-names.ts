// What shops call the columns of their orders, and the attributes for them. In the form that `squeeze` gives, the likeliest first.

const names = (text: string): string[] => text.split(' ');

export const ORDER_TOTALS = names(
  'grandtotal ordertotal ordertotalamount nettotal totalamount totalpaid amountpaid paidamount total totalprice ' +
    'orderamount netamount ยอดสุทธิ ยอดรวมสุทธิ รวมสุทธิ ยอดรวมทั้งสิ้น รวมทั้งสิ้น ยอดรวมทั้งหมด จำนวนเงินทั้งหมด ' +
    'ยอดคำสั่งซื้อ ยอดสั่งซื้อ ยอดชำระ ยอดชำระเงิน ยอดรวม ยอดบิล',
);
/** Each says what was paid for its row, whatever the quantity. */
export const ITEM_TOTALS = names(
  'linetotal itemtotal lineamount itemamount amount ราคาขายสุทธิ ราคาสุทธิ ราคารวม รวมเงิน จำนวนเงิน ยอดเงิน ยอดซื้อ ยอดขาย',
);
export const UNIT_PRICES = names(
  'paidprice itemprice lineitemprice price unitprice ราคาขาย ราคาสินค้า ราคา ราคาต่อหน่วย',
);
export const QUANTITIES = names('quantity qty itemquantity lineitemquantity จำนวน จำนวนสินค้า จำนวนชิ้น');
export const ITEMS = names(
  'orderitemid lineitemid lineno itemid itemno รหัสรายการ sku lineitemsku sellersku itemcode productcode productid ' +
    'รหัสสินค้า เลขอ้างอิงsku item itemname lineitemname product productname สินค้า ชื่อสินค้า รายการสินค้า รายการ',
);
export const ORDER_DATES = names(
  'orderdate dateordered orderedat ordercreationdate createdat createtime createdtime purchasedate paidat ' +
    'paiddate date datetime วันที่สั่งซื้อ วันที่ทำการสั่งซื้อ วันที่สั่ง วันที่ซื้อ วันที่ขาย วันที่ชำระเงิน วันที่ชำระ วันที่ วันเวลา',
);

export const ATTRIBUTES_FOR = {
  total: names(
    'totalspent totalspend totalspending lifetimespend lifetimevalue ltv totalpurchase totalsales totalamount ' +
      'spent spend total ยอดซื้อรวม ยอดซื้อสะสม ยอดใช้จ่ายรวม ยอดใช้จ่ายสะสม ยอดสั่งซื้อรวม ยอดใช้จ่าย ยอดซื้อ ยอดรวม',
  ),
  count: names(
    'ordercount orderscount numberoforders totalorders purchasecount orders จำนวนคำสั่งซื้อ จำนวนออเดอร์ ' +
      'จำนวนครั้งที่ซื้อ จำนวนครั้งที่สั่งซื้อ จำนวนบิล',
  ),
  last: names(
    'lastorder lastorderdate lastorderat lastpurchase lastpurchasedate lastpurchaseat วันที่ซื้อล่าสุด ' +
      'วันที่สั่งซื้อล่าสุด ซื้อล่าสุด สั่งซื้อล่าสุด คำสั่งซื้อล่าสุด',
  ),
};

/** A member's status is "active"; these are an order's. */
export const ORDER_STATUS = /complete|paid|deliver|shipped|refund|void|สำเร็จ|ชำระ|จัดส่ง|คืนเงิน/i;
