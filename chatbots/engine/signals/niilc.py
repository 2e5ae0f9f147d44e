"""The NIILC data's Japanese names for Sekine's entity types."""

from chatbots.engine.signals.sekine import LAYERS

NAMES = """
人名=Person 神名=God 組織名_その他=Organization_Other 国際組織名=International_Organization
公演組織名=Show_Organization 家系名=Family 民族名_その他=Ethnic_Group_Other 国籍名=Nationality
競技組織名_その他=Sports_Organization_Other プロ競技組織名=Pro_Sports_Organization
競技リーグ名=Sports_League 法人名_その他=Corporation_Other 企業名=Company
企業グループ名=Company_Group 政治的組織名_その他=Political_Organization_Other
政府組織名=Government 政党名=Political_Party 内閣名=Cabinet 軍隊名=Military
地名_その他=Location_Other 温泉名=Spa ＧＰＥ_その他=GPE_Other 市区町村名=City 郡名=County
都道府県州名=Province 国名=Country 地域名_その他=Region_Other 大陸地域名=Continental_Region
国内地域名=Domestic_Region 地形名_その他=Geological_Region_Other 山地名=Mountain 島名=Island
河川名=River 湖沼名=Lake 海洋名=Sea 湾名=Bay 天体名_その他=Astral_Body_Other 恒星名=Star
惑星名=Planet 星座名=Constellation 施設名_その他=Facility_Other
遺跡名_その他=Archaeological_Place_Other 古墳名=Tumulus ＧＯＥ_その他=GOE_Other
公共機関名=Public_Institution 学校名=School 研究機関名=Research_Institute 公園名=Park
競技施設名=Sports_Facility 美術博物館名=Museum 動植物園名=Zoo 遊園施設名=Amusement_Park
劇場名=Theater 神社寺名=Worship_Place 電車駅名=Station 空港名=Airport 港名=Port
電車路線名=Railroad 道路名=Road 運河名=Canal トンネル名=Tunnel 橋名=Bridge
製品名_その他=Product_Other 材料名=Material 衣類名=Clothing 貨幣名=Money_Form 医薬品名=Drug
武器名=Weapon 賞名=Award 罪名=Offense キャラクター名=Character 乗り物名_その他=Vehicle_Other
車名=Car 列車名=Train 飛行機名=Aircraft 宇宙船名=Spaceship 船名=Ship 食べ物名_その他=Food_Other
料理名=Dish 芸術作品名_その他=Art_Other 絵画名=Picture 番組名=Broadcast_Program 映画名=Movie
公演名=Show 音楽名=Music 文学名=Book 出版物名_その他=Printing_Other 新聞名=Newspaper
雑誌名=Magazine 主義方式名_その他=Doctrine_Method_Other 文化名=Culture 宗教名=Religion
学問名=Academic 競技名=Sport 流派名=Style 運動名=Movement 理論名=Theory 政策計画名=Plan
規則名_その他=Rule_Other 条約名=Treaty 法令名=Law 称号名_その他=Title_Other
地位職業名=Position_Vocation 言語名_その他=Language_Other 国語名=National_Language
単位名_その他=Unit_Other 通貨単位名=Currency イベント名_その他=Event_Other
催し物名_その他=Occasion_Other 例祭名=Religious_Festival 競技会名=Game 会議名=Conference
事故事件名_その他=Incident_Other 戦争名=War 自然現象名_その他=Natural_Phenomenon_Other
自然災害名=Natural_Disaster 地震名=Earthquake 自然物名_その他=Natural_Object_Other
元素名=Element 化合物名=Compound 鉱物名=Mineral 生物名_その他=Living_Thing_Other 真菌類名=Fungus
軟体動物_節足動物名=Mollusc_Arthropod 昆虫類名=Insect 魚類名=Fish 両生類名=Amphibia
爬虫類名=Reptile 鳥類名=Bird 哺乳類名=Mammal 植物名=Flora
生物部位名_その他=Living_Thing_Part_Other 動物部位名=Animal_Part 植物部位名=Flora_Part
病気名_その他=Disease_Other 動物病気名=Animal_Disease 色名_その他=Color_Other
自然色名=Nature_Color 時刻表現=Time 日付表現=Date 曜日表現=Day_Of_Week 時代表現=Era
期間_その他=Periodx_Other 時刻期間=Period_Time 日数期間=Period_Day 週数期間=Period_Week
月数期間=Period_Month 年数期間=Period_Year 数値表現_その他=Numex_Other 金額表現=Money
ポイント=Point 割合表現=Percent 倍数表現=Multiplication 頻度表現=Frequency 年齢=Age
学齢=School_Age 序数=Ordinal_Number 順位表現=Rank 緯度経度=Latitude_Longtitude
寸法表現_その他=Measurement_Other 長さ=Physical_Extent 面積=Space 体積=Volume 重量=Weight
速度=Speed 密度=Intensity 温度=Temperature カロリー=Calorie マグニチュード=Seismic_Magnitude
個数_その他=Countx_Other 人数=N_Person 組織数=N_Organization 場所数_その他=N_Location_Other
国数=N_Country 施設数=N_Facility 製品数=N_Product イベント数=N_Event
自然物数_その他=N_Natural_Object_Other 動物数=N_Animal 植物数=N_Flora
"""
LABELS = dict(entry.split("=") for entry in NAMES.split())
# A common noun, an explanation, yes or no.
NOT_ENTITIES = ("普通名詞", "説明文", "ＹＮ質問文")


def niilc_layers(entity_type: str) -> tuple[str, ...] | None:
    """The first type listed: blank layers if it is no entity, None if its name is unknown."""
    name = entity_type.split(";")[0]
    if name in NOT_ENTITIES:
        return ("", "", "")
    return LAYERS[LABELS[name]] if name in LABELS else None
